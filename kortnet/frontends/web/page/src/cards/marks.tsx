/** What is printed on a card, in the units of its SVG. */

import type { Suit } from "../model";
import { SUIT_PATHS } from "./suits";

export type Point = readonly [x: number, y: number];

interface PipsProps {
  suit: Suit;
  at: readonly Point[];
  size: number;
  /** Turned half a turn round the middle of the card, places and all. */
  turned?: boolean;
}

/** However many, they are one element. */
export function Pips({ suit, at, size, turned }: PipsProps) {
  const scale = size / 20;
  const outlines = at.map(([x, y]) => `M${x / scale} ${y / scale}${SUIT_PATHS[suit]}`);
  return <path d={outlines.join("")} transform={`scale(${turned ? -scale : scale})`} />;
}

interface LetterProps {
  letter: string;
  /** The middle of its baseline. */
  at: Point;
  /** What "10" and "Kn" are squeezed into. */
  width: number;
}

export function Letter({ letter, at: [x, y], width }: LetterProps) {
  const squeezed = letter.length > 1 && { textLength: width, lengthAdjust: "spacingAndGlyphs" };
  return (
    <text x={x} y={y} {...squeezed}>
      {letter}
    </text>
  );
}
