/** Stops a browser that can read the script, but is too old to draw the page or to play. */

const hasMax = CSS.supports("width", "max(1px, 1em)"); // Chrome 79
const hasBigInt = typeof BigInt === "function"; // Safari 14
const hasDotAll = "dotAll" in RegExp.prototype; // Firefox 78

if (!(hasMax && hasBigInt && hasDotAll)) throw new Error("This browser is too old for kortnet.");
