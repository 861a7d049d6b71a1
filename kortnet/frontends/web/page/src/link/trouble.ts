/** Why the page has no seat just now, and what would get it one. */

export type Remedy =
  | "wait" // the page keeps trying by itself
  | "ask" // the first page, with the reason: another name, or watching, may do
  | "take_back" // from another tab, once this one is looked at or tapped
  | "rejoin" // only if the player asks to
  | "none"; // the laptop's own page has ended

export interface Trouble {
  code: string;
  /** The host's words. The page has its own for what it finds out by itself. */
  text?: string;
  remedy: Remedy;
}

const HOST_IS_GONE = ["table_suspended", "table_unsaved", "table_closed"];
const PASSING = [...HOST_IS_GONE, "phones_off", "seat_needs_key", "too_many_joins", "removed"];

export function remedyFor(code: string, tv: boolean): Remedy {
  if (code === "replaced") return "take_back";
  if (code === "left") return "rejoin";
  if (code === "old_link" || code === "program_ended") return "none";
  return tv || PASSING.includes(code) ? "wait" : "ask";
}

export const explainsSilence = (trouble: Trouble | null): boolean =>
  trouble !== null && HOST_IS_GONE.includes(trouble.code);
