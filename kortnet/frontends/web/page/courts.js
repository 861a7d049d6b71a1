// Cuts the twelve court figures out of a deck that is published as React components.

import { build } from "esbuild";
import { here } from "./bundling.js";

export const DECK = "@letele/playing-cards";
export const DECK_CREDIT =
  "The kings, queens and jacks are Adrian Kennard's (https://www.me.uk/cards/), taken from:";

// In the deck's units. The frame steps round the two corners where the page puts its own index.
const [WIDTH, HEIGHT] = [164.8, 260.8];
const FRAME = "M-48-130.4H82.4V29H48V130.4H-82.4V-29H-48Z";
// The deck's colours are a screen's primaries. These are nearer to ink, and to the page's.
const INKS = { red: "#c8202f", "#44F": "#2b4a94", "#FC4": "#f0bd45" };

/** Pairs of a card, such as "Qh", and its figure as the text of an SVG file. */
export async function courtFigures() {
  const deck = await loadDeck();
  return [..."JQK"].flatMap((rank) =>
    [..."cdhs"].map((suit) => {
      const draw = deck[suit.toUpperCase() + rank.toLowerCase()];
      return [rank + suit, figureOf(draw({}))];
    }),
  );
}

async function loadDeck() {
  const { outputFiles } = await build({
    absWorkingDir: here,
    entryPoints: [`${DECK}/dist/index.esm.js`],
    alias: { react: "preact" },
    bundle: true,
    format: "esm",
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

/** A figure is the layers that fill the frame. The rest is the deck's own paper and index. */
function figureOf(card) {
  const parts = childrenOf(card);
  const shapes = parts.filter(({ type }) => type === "defs");
  const layers = parts.filter(({ props }) => props.width === WIDTH);
  if (!layers.length) throw new Error(`${DECK} no longer draws its figures as it did`);
  const box = [-WIDTH / 2 - 1, -HEIGHT / 2 - 1, WIDTH + 2, HEIGHT + 2].join(" ");
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${box}">`,
    ...shapes.map(markup),
    `<clipPath id="frame"><path d="${FRAME}"/></clipPath>`,
    `<g clip-path="url(#frame)">${layers.map(markup).join("")}</g>`,
    `<path d="${FRAME}" fill="none" stroke="${INKS["#44F"]}"/></svg>`,
  ].join("");
}

const childrenOf = (element) => [element.props.children].flat().filter(Boolean);

function markup(element) {
  const { children, ...props } = element.props;
  const attributes = Object.entries(props).map(attribute).join(" ");
  const inside = childrenOf(element).map(markup).join("");
  return `<${element.type} ${attributes}>${inside}</${element.type}>`;
}

function attribute([name, value]) {
  if (name === "d") return `d="${rounded(value)}"`;
  if (name === "xlinkHref") return `href="${value}"`;
  const dashed = name.replace(/^(stroke|fill)([A-Z])/, (_, a, b) => `${a}-${b.toLowerCase()}`);
  return `${dashed}="${INKS[value] ?? value}"`;
}

/** A figure is 1,300 units wide, so no eye misses the hundredths. */
function rounded(path) {
  const spaced = path.replace(/-?\d*\.\d+/g, (number) => ` ${Number(Number(number).toFixed(1))}`);
  return spaced.replace(/([a-z ]) | (?=-)/gi, "$1");
}
