/** What the host and the page say to each other, as `protocol/page.md` has it. */

import type { Action, Card, Cue, Screen } from "../model";
import type { Edit } from "./edits";

export interface Hello {
  t: "hello";
  table: string;
  host?: string | null;
  game?: string | null;
}

export type FromHost =
  | Hello
  | { t: "screen"; screen: Screen; now: number; cues?: Cue[] }
  | { t: "edit"; set?: Edit[]; now: number; cues?: Cue[]; done?: number }
  | { t: "ping"; n: number; now: number }
  | { t: "awake" }
  | { t: "heirs"; urls: string[] }
  | { t: "moved"; url: string }
  | { t: "goodbye"; code: string; text: string };

/** Who someone is at one table. They are of no use at any other. */
export interface Keys {
  key: string;
  account: string;
}

export interface Credentials extends Keys {
  session: string;
}

interface Join extends Credentials {
  t: "join";
  name: string;
  watch: boolean;
  again: boolean;
  language: string;
  coach: boolean;
  tv: boolean;
  face: number | null;
}

export type Tap =
  | { t: "choose"; action: Action; cards?: readonly Card[] }
  | { t: "type"; line: string; team: boolean };

/** What the player was looking at, by which the host tells a late tap. */
export interface Sight {
  scene: string;
  seen: number;
  shown?: [number, number][];
}

export type FromPage =
  | Join
  | (Tap & Sight & { n: number })
  | { t: "dismiss" }
  | { t: "language"; code: string }
  | { t: "pong"; n: number }
  | { t: "leave" };
