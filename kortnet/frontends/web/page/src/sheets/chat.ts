/** What this browser keeps of the chat through a reload: the drafts, and how far it has read. */

import { useLayoutEffect } from "preact/hooks";
import { useController } from "../controller";
import type { Screen } from "../model";
import { recall, remember, Store, useStore } from "../store";

function kept(name: string): Store<string> {
  const store = new Store(recall(name) ?? "");
  store.subscribe((value) => remember(name, value));
  return store;
}

export const drafts = { everyone: kept("draft"), team: kept("team-draft") };
/** A table's fingerprint, and the number of its lines that have been read. */
const readMark = kept("chat-read");

export function useLinesRead({ conversation }: Screen): [number, () => void] {
  const table = useController().seat.table?.table;
  const count = conversation?.count ?? 0;
  const [markedAt, marked] = useStore(readMark).split(" ");
  const read = markedAt === table ? Number(marked) : 0;
  const markAll = () => readMark.set(`${table} ${count}`);
  useLayoutEffect(() => {
    if (read > count) markAll(); // a resumed host counts from the start
  });
  return [read, markAll];
}

export function useUnread(screen: Screen): number {
  const [read] = useLinesRead(screen);
  const { lines = [], count = 0 } = screen.conversation ?? {};
  return count > read
    ? lines.slice(read - count).filter(({ who }) => who !== screen.name).length
    : 0;
}
