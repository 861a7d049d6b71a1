// What may be used though one of the oldest browsers lacks it, by where it is used.

export const ALLOWED = {
  // These ask first whether it is there.
  "node_modules/preact/": [".moveBefore"],
  "node_modules/@noble/": ["Uint8Array.fromHex"],
  "src/device/bell.ts": [".vibrate", "AudioContext"],
  // A plain element there, to which the page gives its role and its behaviour.
  "src/sheets/Sheet.tsx": ["<dialog>"],
  // Without these it only looks a little plainer.
  "src/": [
    ":focus-visible",
    "accent-color",
    "color-scheme",
    "cursor: pointer",
    "overscroll-behavior",
    "scrollbar-width",
    "text-size-adjust",
    "text-wrap",
  ],
};
