import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import type { Seat } from "./link/seat";
import type { Action, Card, Cue, Field, Job, Offer, Text } from "./model";
import { remember, Store } from "./store";
import { setLanguage } from "./words";

const REMARK_MS = 3000;

/** A sheet that the page opens by itself. Questions and pages come with the model. */
export type OwnSheet =
  | { kind: "chat"; team: boolean }
  | { kind: "field"; field: Field; action?: Action | null | undefined; scene?: string | undefined }
  | { kind: "person"; id: string }
  | { kind: "me" }
  | { kind: "rules"; scrolled: { top: number } }
  | { kind: "gestures" };

/** What every part of the page works with: the seat, and the little that only the page knows. */
export class Controller {
  /** The topmost is last. */
  readonly sheets = new Store<OwnSheet[]>([]);
  /** The key of a text with which the page itself answers a tap. */
  readonly remark = new Store("");
  /** The host's notice that the player has gone on from. */
  readonly hiddenNotice = new Store<Text | null | undefined>(null);
  private remarkTimer = 0;

  constructor(
    readonly seat: Seat,
    readonly tv: boolean,
  ) {}

  readonly use = (offer: Offer, cards: Card[] = []): void => {
    const { action, field } = offer;
    this.remark.set("");
    this.hiddenNotice.set(null); // the same refusal may come again
    // A phone raises its keyboard only in direct answer to a tap, so the host is not asked.
    if (field || (action && opensChat(action))) {
      if (this.seat.screen?.question) this.seat.dismiss();
      if (field) this.open({ kind: "field", field, action, scene: this.seat.screen?.scene });
      else this.open({ kind: "chat", team: action?.name === "team" });
    } else if (action) this.seat.choose(action, cards, offer.race ?? false);
  };

  run({ name, value = "" }: Job): void {
    if (name === "leave") this.seat.leave();
    else if (name === "language") setLanguage(value);
    else if (name === "sort") remember("sort", value);
  }

  open(sheet: OwnSheet): void {
    this.sheets.set([...this.sheets.value, sheet]);
  }

  close(sheet: OwnSheet): void {
    this.sheets.set(this.sheets.value.filter((one) => one !== sheet));
  }

  say(key: string): void {
    clearTimeout(this.remarkTimer);
    this.remark.set(key);
    this.remarkTimer = window.setTimeout(() => this.remark.set(""), REMARK_MS);
  }

  hideNotice(): void {
    this.remark.set("");
    this.hiddenNotice.set(this.seat.screen?.feed.notice);
  }

  awaits(offer: Offer | null | undefined): boolean {
    return this.seat.pending.some((action) => sameAction(action, offer?.action));
  }
}

export const ControllerContext = createContext<Controller | null>(null);

export function useController(): Controller {
  const controller = useContext(ControllerContext);
  if (!controller) throw new Error("used outside App");
  return controller;
}

/** The handler runs before the screen that came with the cue is drawn. */
export function useCues(handler: (cue: Cue) => void): void {
  const { seat } = useController();
  const latest = useRef(handler);
  latest.current = handler;
  useLayoutEffect(
    () =>
      seat.subscribe((cues) => {
        for (const cue of cues) latest.current(cue);
      }),
    [seat],
  );
}

/** What only adds to a change waits until that has been drawn: on a slow phone, a race is on. */
export function inTheNextFrame(act: () => void): void {
  if (document.hidden) act();
  else requestAnimationFrame(() => requestAnimationFrame(act));
}

export function sameAction(one: Offer["action"], other: Offer["action"]): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** The line command that an offer's or a row's id begins with. */
export function verbOf(part: { id: string } | null | undefined): string | undefined {
  return part?.id.split(" ")[0];
}

function opensChat({ do: verb, name }: Action): boolean {
  return verb === "errand" && (name === "type" || name === "team");
}
