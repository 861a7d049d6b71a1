// Fails if the bundle uses something that the oldest browsers lack: node compat/check.js
// It reads what esbuild has lowered and prefixed, with the libraries in it.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { BUNDLE, here } from "../bundling.js";
import { ALLOWED } from "./allowed.js";
import { findInScript } from "./scripts.js";
import { findInStyles } from "./styles.js";

const faults = new Set();

/** Unless it is minified, a bundle has a comment wherever the code of another file begins. */
function noteFaultsIn(bundle) {
  const starts = [...bundle.matchAll(/^ *\/[/*] ((?:src|node_modules)\/\S+)/gm)];
  return (name, browsers, offset) => {
    if (!browsers.length) return;
    const file = starts.findLast(({ index }) => index < offset)?.[1] ?? "esbuild's own code";
    const places = Object.keys(ALLOWED).filter((place) => file.startsWith(place));
    if (places.some((place) => ALLOWED[place].includes(name))) return;
    faults.add(`${file}: ${name} is not in ${browsers.join(", ")}`);
  };
}

const { outputFiles } = await build({ ...BUNDLE, outdir: "unwritten", write: false });
const modelFields = readFileSync(join(here, "src/model.ts"), "utf8").match(/\w+(?=\??:)/g);
for (const { path, text } of outputFiles) {
  if (path.endsWith(".js")) findInScript(text, modelFields, noteFaultsIn(text));
  else findInStyles(text, noteFaultsIn(text));
}

if (faults.size) {
  console.error([...faults].join("\n"));
  console.error("Do without these. If play does not depend on one, add it to compat/allowed.js.");
  process.exit(1);
}
