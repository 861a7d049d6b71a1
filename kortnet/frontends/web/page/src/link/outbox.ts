/** What a seated page sends. Nothing outlives its connection, and nothing is sent twice. */

import type { Action } from "../model";
import type { FromPage, Tap, TapContext } from "./messages";

const MAX_UNANSWERED = 32;
const MAX_LINE_BYTES = 1700; // fits a frame, and is enough for the host to call it too long

/** Told whether a typed line was taken, unless the connection is lost first. */
export type OnTaken = (taken: boolean) => void;

export class Outbox {
  /** The actions of the taps that have not been answered. */
  pending: readonly Action[] = [];
  private readonly unanswered = new Map<number, { tap: Tap; onTaken?: OnTaken | undefined }>();
  private held: { message: FromPage; race: number | null }[] = [];
  private race: number | null = null;
  private taps = 0;

  constructor(private readonly transmit: (message: FromPage) => void) {}

  tap(tap: Tap, context: TapContext, race: boolean, onTaken?: OnTaken): void {
    if (this.unanswered.size >= MAX_UNANSWERED) return;
    const n = ++this.taps;
    this.unanswered.set(n, { tap, onTaken });
    this.held.push({ message: { ...tap, ...context, n }, race: race ? n : null });
    this.flush();
  }

  send(message: FromPage): void {
    this.held.push({ message, race: null });
    this.flush();
  }

  /** One that had to wait would only misreport the round trip. */
  pong(n: number): void {
    if (this.race === null) this.transmit({ t: "pong", n });
  }

  answered(n: number, taken: boolean): void {
    this.unanswered.get(n)?.onTaken?.(taken);
    this.unanswered.delete(n);
    if (this.race === n) this.race = null;
    this.flush();
  }

  /** Whatever followed a grab would lend it its own, later arrival stamp. So nothing may. */
  private flush(): void {
    while (this.race === null) {
      const next = this.held.shift();
      if (!next) break;
      this.race = next.race;
      this.transmit(next.message);
    }
    const taps = [...this.unanswered.values()];
    this.pending = taps.flatMap(({ tap }) => (tap.t === "choose" ? [tap.action] : []));
  }
}

export function fitted(line: string): string {
  const characters = Array.from(line.slice(0, MAX_LINE_BYTES));
  const bytes = () => new TextEncoder().encode(JSON.stringify(characters.join(""))).length;
  while (bytes() > MAX_LINE_BYTES) characters.pop();
  return characters.join("");
}
