/** What the page takes along to its table's new address, whose storage is another. */

import { recall, remember } from "../store";
import { areKeys, Identity, isVisit, type Visit } from "./identity";
import type { Keys } from "./messages";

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

interface Luggage {
  visit: Visit;
  keys: Keys;
  settings: Record<string, string | null>;
  linkKey: string;
}

/** The luggage goes in the fragment, which a browser does not send over the network. */
export function moveTo(origin: string, visit: Visit, keys: Keys): void {
  const settings = Object.fromEntries(SETTINGS.map((name) => [name, recall(name)]));
  const luggage: Luggage = { visit, keys, settings, linkKey: location.hash.slice(1) };
  const fragment = LABEL + encodeURIComponent(JSON.stringify(luggage));
  location.replace(origin + location.pathname + fragment);
}

/** Stores what has been brought, and leaves a link in the address bar that is safe to share. */
export function unpack(): void {
  if (!location.hash.startsWith(LABEL)) return;
  const luggage = read(location.hash.slice(LABEL.length));
  const fragment = luggage?.linkKey ? `#${luggage.linkKey}` : "";
  history.replaceState(null, "", location.pathname + fragment);
  if (!luggage) return;
  new Identity(location.pathname === "/tv" ? "tv" : "player").adopt(luggage.visit, luggage.keys);
  for (const name of SETTINGS) {
    const value = luggage.settings[name];
    if (typeof value === "string") remember(name, value);
  }
}

function read(packed: string): Luggage | null {
  if (packed.length > MAX_LENGTH) return null;
  try {
    const { visit, keys, settings, linkKey } = JSON.parse(decodeURIComponent(packed));
    const isSound = isVisit(visit) && areKeys(keys) && typeof linkKey === "string";
    return isSound ? { visit, keys, settings: { ...settings }, linkKey } : null;
  } catch {
    return null;
  }
}
