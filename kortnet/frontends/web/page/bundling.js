// How the page is bundled, and for which browsers. The build and the checks share it.

import { fileURLToPath } from "node:url";

export const here = fileURLToPath(new URL(".", import.meta.url));

/** The oldest browsers that can play. src/start/floor.ts stops those that are older. */
export const OLDEST = { chrome: 79, firefox: 78, safari: 14 };

export const BUNDLE = {
  absWorkingDir: here,
  // The others are fetched when they are needed, so that the first screen comes sooner.
  entryPoints: {
    app: "src/start/index.ts",
    nosleep: "src/start/nosleep.ts",
    home: "src/style/home.css",
    television: "src/style/television.css",
  },
  bundle: true,
  charset: "utf8",
  target: [...Object.entries(OLDEST), ["ios", OLDEST.safari]].map((browser) => browser.join("")),
  // Safari 14.0 has it, but esbuild counts it as missing there and has no way to lower it.
  supported: { destructuring: true },
  logLevel: "warning",
  logOverride: { "unsupported-regexp": "error" }, // it would be left to throw at run time
};
