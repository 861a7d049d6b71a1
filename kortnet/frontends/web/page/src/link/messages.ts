/** What the host and the page say to each other, as `protocol/page.md` has it. */

import type { Action, Block, Card, Cue, Screen } from "../model";
import type { Edit } from "./edits";

export interface Proof {
  id: string;
  secret: string;
}

export interface Hello {
  t: "hello";
  table: string;
  host?: string | null;
  game?: string | null;
  proof?: Proof;
  /** Shows a page that gave the id of an earlier proof that this is the same table. */
  same?: string;
  league?: string;
  /** The league's people who are not at the table. */
  names?: string[];
  /** This is a laptop's own page, and its player has or last had that name. */
  own?: { name: string; is_named: boolean; is_at_home: boolean };
}

/** The evening's results and the standings: to show, and as a page to save. */
export interface Summary {
  t: "summary";
  blocks: Block[];
  html: string;
}

/** Whether the last moves at the table's former address are missing at its new one. */
export type Missing = "no" | "maybe" | "yes";

export type FromHost =
  | Hello
  | Summary
  | { t: "screen"; screen: Screen; now: number; cues?: Cue[] }
  | { t: "edit"; set?: Edit[]; now: number; cues?: Cue[]; done?: number }
  | { t: "ping"; n: number; now: number }
  | { t: "awake" }
  | { t: "heirs"; urls: string[] }
  | { t: "moved"; url: string; branch?: boolean }
  | { t: "rekeyed" }
  | { t: "goodbye"; code: string; text: string };

/** Who someone is at one table. They are of no use at any other. */
export interface Keys {
  key: string;
  account: string;
  /** The key that this one replaced, for a table that has lost its latest changes. */
  former?: string;
}

export interface Credentials {
  key: string;
  account: string;
  next: [string, string];
  session: string;
}

interface Join extends Credentials {
  t: "join";
  name: string;
  watch: boolean;
  again: boolean;
  language: string;
  coach: boolean;
  coached: string[];
  sort: "suit" | "rank";
  tv: boolean;
  face: number | null;
  former?: string[];
}

export type Tap =
  | { t: "choose"; action: Action; cards?: readonly Card[] }
  | { t: "type"; line: string; team: boolean };

/** What the player was looking at, by which the host tells a late tap. */
export interface TapContext {
  scene: string;
  seen: number;
  shown?: [number, number][];
}

export type FromPage =
  | Join
  | (Tap & TapContext & { n: number })
  | { t: "dismiss" }
  | { t: "language"; code: string }
  | { t: "pong"; n: number }
  | { t: "leave" };
