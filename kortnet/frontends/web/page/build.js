// Bundles the page into ../static, or into the folder that is given: node build.js [FOLDER]

import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { BUNDLE, here } from "./bundling.js";
import { courtFigures, DECK, DECK_CREDIT } from "./courts.js";

const out = resolve(process.argv[2] ?? join(here, "..", "static"));

/** The folders of the libraries that have code in the bundle. */
function bundledLibraries(metafile) {
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  const folders = inputs.map((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
  return [...new Set(folders.filter(Boolean))].sort().map((folder) => join(here, folder));
}

function licenceNotice(folder) {
  const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} has no licence file to pass on`);
  return `${name} ${version}\n\n${readFileSync(join(folder, file), "utf8").trim()}\n`;
}

const { metafile } = await build({
  ...BUNDLE,
  outdir: out,
  minify: true,
  legalComments: "none",
  banner: { js: "/*! The licences of the bundled libraries are in /licences.txt. */" },
  metafile: true,
}).catch(() => process.exit(1)); // esbuild has said why

for (const file of ["index.html", "icon.svg"]) copyFileSync(join(here, file), join(out, file));
for (const [card, svg] of await courtFigures()) {
  writeFileSync(join(out, `court-${card}.svg`), svg);
}
const notices = [
  ...bundledLibraries(metafile).map(licenceNotice),
  `${DECK_CREDIT}\n\n${licenceNotice(join(here, "node_modules", DECK))}`,
];
writeFileSync(join(out, "licences.txt"), notices.join(`\n${"-".repeat(72)}\n\n`));
