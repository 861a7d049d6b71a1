/** Where the seats and the middle go on the felt. The cards get their room first. */

import type { Size } from "../parts/measuring";

export const TALLNESS = 1.4;
/** Of a card and of anything else that is tapped. */
export const LEAST_PX = 44;
/** Between the cards in the middle, as a share of one. */
export const GAP = 0.08;
const SMALLEST_FACE_PX = 24;
const SMALLEST_TEXT_PX = 11;
/** The seats may take this much of the cards' width, but not below a size that is easy to hit. */
const SEATS_SHARE = 0.3;
const EASY_PX = 52;
const EVENNESS_IS_WORTH = 1.35;
const HEIGHTS = times(80, (step) => 120 + 4 * step);
const MARGIN_PX = 6;
const LEADING_PX = 3;
const EDGE_PX = 24;

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Plan {
  /** In playing order, clockwise from the near side. */
  seats: Box[];
  middle: Box;
  card: number;
  face: number;
  text: number;
}

export interface Wanted {
  /** The seats at the near side, and all the others. */
  near: number;
  others: number;
  /** The places for cards in the middle, and the lines of text that go with them. */
  places: number;
  lines: number;
}

/** The largest faces that leave the cards nearly all that they could get. */
export function planTable(size: Size, wanted: Wanted): Plan {
  const smallest = withFaces(SMALLEST_FACE_PX, size, wanted);
  const enough = Math.max(smallest.card * (1 - SEATS_SHARE), Math.min(smallest.card, EASY_PX));
  for (let face = Math.round(size.em * 3.2); face > SMALLEST_FACE_PX; face -= 2) {
    const plan = withFaces(face, size, wanted);
    if (plan.card >= enough) return plan;
  }
  return smallest;
}

/** The height that the table needs for cards of the least size. Below it, the page must scroll. */
export function leastHeight(width: number, wanted: Wanted): number {
  const fitsIn = (height: number) =>
    withFaces(SMALLEST_FACE_PX, { width, height, em: LEAST_PX }, wanted).card >= LEAST_PX;
  return HEIGHTS.find(fitsIn) ?? 0;
}

/** The seats at the sides: above the cards, beside them, or beside the other seats too. */
const SIDES = ["outermost", "beside", "above"] as const;
type Sides = (typeof SIDES)[number];

/** The arrangement with the largest cards. An even ring may have them a little smaller. */
function withFaces(face: number, size: Size, wanted: Wanted): Plan {
  const even = Math.min(2, Math.floor(wanted.others / 3));
  const counts = [0, 1, 2, 3, 4].filter((count) => 2 * count <= wanted.others);
  const tried = counts.flatMap((aside) =>
    SIDES.map((sides) => {
      const plan = arranged(face, aside, sides, size, wanted);
      const isEven = aside === even && plan.card >= LEAST_PX;
      return { plan, merit: plan.card * (isEven ? EVENNESS_IS_WORTH : 1) };
    }),
  );
  return tried.reduce((best, next) => (next.merit > best.merit ? next : best)).plan;
}

function arranged(face: number, aside: number, sides: Sides, size: Size, wanted: Wanted): Plan {
  const { width, height, em } = size;
  const text = Math.max(SMALLEST_TEXT_PX, Math.min(em, face * 0.34));
  const line = text * 1.3;
  const seat = { width: Math.max(LEAST_PX, face * 1.75), height: face + 2 * line };
  const far = wanted.others - 2 * aside;
  const [top, bottom] = [far ? seat.height : 0, height - (wanted.near ? seat.height : 0)];
  const [sidesStart, sidesEnd] = {
    outermost: [seat.height / 3, height],
    beside: [top, bottom],
    above: [top, top + aside * seat.height],
  }[sides] as [number, number];
  const across = sides === "outermost" && aside ? width - 2 * seat.width : width;

  const row = (count: number, y: number): Box[] => {
    const step = Math.min(across / count, Math.max(seat.width * 1.3, across / (count + 1)));
    const wide = Math.min(step, seat.width * 2);
    const first = (width - step * (count - 1) - wide) / 2;
    return times(count, (at) => ({ ...seat, width: wide, left: first + at * step, top: y }));
  };
  const column = (left: number): Box[] => {
    const step = (sidesEnd - sidesStart) / aside;
    const first = sidesStart + (step - seat.height) / 2;
    return times(aside, (at) => ({ ...seat, left, top: first + at * step }));
  };
  const seats = [
    ...row(wanted.near, bottom).reverse(),
    ...column(0).reverse(),
    ...row(far, 0),
    ...column(width - seat.width),
  ];

  const left = aside && sides !== "above" ? seat.width : EDGE_PX;
  const start = sides === "above" ? sidesEnd : top;
  const middle = { left, top: start, width: width - 2 * left, height: bottom - start - MARGIN_PX };
  const card = Math.min(
    middle.width / (wanted.places * (1 + GAP) - GAP),
    (middle.height - wanted.lines * (line + LEADING_PX)) / TALLNESS,
    em * 6,
  );
  const fits =
    Math.max(far, wanted.near) * Math.max(LEAST_PX, face * 1.4) <= across &&
    aside * seat.height <= sidesEnd - sidesStart;
  return { seats, middle, card: fits ? Math.floor(card) : 0, face, text };
}

function times<T>(count: number, make: (at: number) => T): T[] {
  return Array.from({ length: count }, (_, at) => make(at));
}

export function placed({ left, top, width, height }: Box) {
  return { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` };
}

/** Whether a card this wide has no room for pips. */
export function isSmall(card: number): boolean {
  return card < 64;
}
