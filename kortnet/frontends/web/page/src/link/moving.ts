/** The link that takes the page to its table's new address, whose storage is another. */

import { assume, recall, remember } from "../store";
import { type Guest, isGuest, isToken } from "./identity";
import type { Keys, Missing } from "./messages";

const LABEL = "#moved=";
const MAX_LENGTH = 4096;
const SETTINGS = [
  "language",
  "theme",
  "sound",
  "vibration",
  "wakeful",
  "four-colours",
  "coached",
  "face",
  "carrier",
];

/** Anyone can write such a link, so nothing of it is stored until the table has accepted it. */
export interface Arrival {
  visit: Guest;
  former: string[];
  missing: Missing;
}

/** It all goes in the fragment, which a browser does not send over the network. */
export function moveTo(origin: string, visit: Guest, keys: Keys, missing: Missing): void {
  const settings = Object.fromEntries(SETTINGS.map((name) => [name, recall(name)]));
  const brought = { visit, keys, settings, missing, linkKey: location.hash.slice(1) };
  const fragment = LABEL + encodeURIComponent(JSON.stringify(brought));
  location.replace(origin + location.pathname + fragment);
}

/** Leaves a link in the address bar that is safe to share. The tab's state outlasts a reload. */
export function readLink(): void {
  if (location.hash.startsWith(LABEL)) {
    const { state = null, linkKey = "" } = parse(location.hash.slice(LABEL.length));
    history.replaceState(state, "", location.pathname + (linkKey && `#${linkKey}`));
  }
  for (const name of SETTINGS) {
    const value = history.state?.settings?.[name];
    if (typeof value === "string") assume(name, value);
  }
}

export const pendingArrival = (): Arrival | null => history.state?.arrival ?? null;

export function acceptArrival(): void {
  for (const name of SETTINGS) {
    const value = recall(name);
    if (value !== null) remember(name, value);
  }
  history.replaceState(null, "");
}

/** Start again as if there had been no link. */
export function discardArrival(): void {
  history.replaceState(null, "");
  location.reload();
}

function parse(packed: string): { state?: object; linkKey?: string } {
  if (packed.length > MAX_LENGTH) return {};
  try {
    const { visit, keys, settings, missing, linkKey } = JSON.parse(decodeURIComponent(packed));
    if (!(isGuest(visit) && isToken(keys.key) && typeof linkKey === "string")) return {};
    const arrival: Arrival = {
      visit: { table: visit.table, name: visit.name.slice(0, 64), watch: visit.watch },
      former: [keys.key, keys.former].filter(isToken),
      missing: missing === "no" || missing === "yes" ? missing : "maybe",
    };
    return { state: { arrival, settings }, linkKey };
  } catch {
    return {};
  }
}
