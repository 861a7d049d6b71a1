// What MDN's compatibility data says of the oldest browsers that can play.

import { createRequire } from "node:module";
import { OLDEST } from "../bundling.js";

export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

const FLOOR = Object.entries({ ...OLDEST, safari_ios: OLDEST.safari });

/** The browsers that lack a feature. It counts under a prefix if that is among `prefixes`. */
export function lacking(feature, prefixes = []) {
  const support = feature?.__compat?.support;
  if (!support) return [];
  const has = ([browser, version]) =>
    [support[browser] ?? []]
      .flat()
      .filter((way) => !way.flags && !way.alternative_name)
      .filter((way) => !way.prefix || prefixes.includes(way.prefix))
      .some(
        (way) => release(way.version_added) <= version && version < release(way.version_removed),
      );
  return FLOOR.filter((browser) => !has(browser)).map((browser) => browser.join(" "));
}

/** For a name that many things have: the browsers in which nothing has it. */
export function lackingAll(features = []) {
  const lists = features.map((feature) => lacking(feature));
  return (lists[0] ?? []).filter((browser) => lists.every((list) => list.includes(browser)));
}

/** The features in some of MDN's trees, down to a depth, by their own names. */
export function byName(trees, depth, found = new Map()) {
  for (const [key, feature] of trees.flatMap(Object.entries)) {
    if (key === "__compat") continue;
    const name = key.replace(/_static$/, "");
    found.set(name, [...(found.get(name) ?? []), feature]);
    if (depth > 1) byName([feature], depth - 1, found);
  }
  return found;
}

/** MDN writes "14.1" or "≤18", and for what has not happened "preview", false or nothing. */
function release(version) {
  return Number.parseFloat(String(version).replace("≤", "")) || Infinity;
}
