/**
 * The screen model of `kortnet/engine/screen.py`. A field with its default value is left out, or
 * has been set back to that value by an edit.
 */

export type Card = string;
export type Suit = "c" | "d" | "h" | "s";
export type Tone =
  "plain" | "quiet" | "strong" | "good" | "urgent" | "signal" | "warning" | "chat" | "glimpse";

/** Sent back as it came. The page looks inside errands only. */
export interface Action {
  readonly do: string;
  readonly [field: string]: unknown;
}

export interface Errand {
  name: string;
  value?: string;
}

export interface Text {
  text: string;
  tone?: Tone;
}

export interface Offer {
  id: string;
  label: string;
  action?: Action | null;
  key?: string;
  kind?: "main" | "move" | "call" | "gesture" | "cards" | "table";
  available?: boolean;
  takes_cards?: boolean;
  asks_whom?: string;
  on?: boolean;
  race?: boolean;
}

export interface Prompt extends Text {
  offers?: string[];
  deadline?: number | null;
}

export interface Spot {
  card?: Card | null;
  face?: "plain" | "dull" | "bright" | "back";
  offer?: Offer | null;
  fits?: boolean;
  group?: string;
  new?: boolean;
}

export interface Zone {
  kind: "hand" | "table" | "pile" | "stock" | "suit";
  spots?: Spot[];
  caption?: string;
  suit?: Suit | null;
  stressed?: boolean;
  start_at?: number;
}

export interface Felt {
  state?: "calm" | "closed" | "open" | "opening";
  banner?: string;
  footer?: Text | null;
  deadline?: number | null;
  countdown?: string;
}

export interface SeatCard {
  name: string;
  cards: number;
  score: string;
  link: Text;
  team?: number | null;
  partner?: boolean;
  out?: string;
  turn?: boolean;
  signalling?: boolean;
  doing?: Text | null;
  offer?: Offer | null;
}

export interface Round {
  zones: Zone[];
  felt: Felt;
  seats?: SeatCard[];
  aside?: Text | null;
}

export interface Option {
  label: string;
  meaning: string;
  chosen: boolean;
  action: Action | null;
}

export interface Row {
  id: string;
  label: string;
  value: string;
  meaning: string;
  team?: number | null;
  verb?: string;
  less?: Action | null;
  more?: Action | null;
  typed?: string;
  options?: Option[];
  offers?: Offer[];
}

export interface Lobby {
  invitation: string;
  join_line: string;
  notes: string;
  seats_heading: string;
  seats: Row[];
  watchers: string;
  settings_heading: string;
  settings: Row[];
}

export interface ScoreRow {
  name: string;
  cells: string[];
  team?: number | null;
  cards?: Card[];
  stressed?: boolean;
  mark?: Text | null;
}

export interface ShownHand {
  name: string;
  cards: Card[];
  decisive?: boolean;
}

export interface Result {
  columns: string[];
  rows: ScoreRow[];
  hands?: ShownHand[];
  banner?: string;
  ending?: string;
  note?: string;
  story?: string[];
}

export interface LeagueTable {
  heading: string;
  columns: string[];
  rows: ScoreRow[];
  line: string;
}

export interface Question {
  id: string;
  title: string;
  offers: Offer[];
  suggested?: number;
}

export interface Invitation {
  link: string;
  code: string[];
}

export interface Block {
  text?: string;
  heading?: boolean;
  grid?: string[][];
  cards?: Card[];
  stressed?: boolean;
}

export interface Page {
  id: string;
  blocks: Block[];
  from_end?: boolean;
  invitation?: Invitation | null;
  offers?: Offer[];
}

export interface Feed {
  notice?: Text | null;
  news?: string[];
  chat?: string[];
  fresh?: boolean;
}

export interface Screen {
  now: number;
  stale_at: number | null;
  scene: string;
  me: number | null;
  title: string[];
  notes: string[];
  prompt: Prompt;
  offers: Offer[];
  feed: Feed;
  lobby?: Lobby | null;
  round?: Round | null;
  result?: Result | null;
  standings?: LeagueTable | null;
  question?: Question | null;
  page?: Page | null;
  tip?: string;
  invitation?: Invitation | null;
  margins?: string[];
}

export interface Cue {
  kind: "told" | "ring" | "to_seat" | "from_seat" | "pick" | "errand";
  text?: string;
  seat?: number | null;
  cards?: Card[];
  errand?: Errand | null;
}
