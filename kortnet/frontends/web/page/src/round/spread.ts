/** Where the cards of a hand lie. Each shows a patch that a finger can hit, whatever it takes. */

import { isSmall, LEAST_PX, TALLNESS } from "./plan";

/** Room at the top for a picked card to rise into, and at the bottom for the fan to sag. */
const HEADROOM_PX = 10;
const SAG_PX = 4;
/** More than half of a covered card shows, so a tap on its middle is a tap on it. */
const SHOWING = 0.58;
const FAN_DEGREES = 3;
const EASY_PX = 60;

export interface Lie {
  x: number;
  y: number;
  degrees: number;
}

/** The height that so many cards need at their smallest. */
export function leastHeight(count: number, width: number): number {
  const rows = fewestRows(count, width);
  return Math.ceil(HEADROOM_PX + SAG_PX + LEAST_PX * (TALLNESS + rows - 1));
}

export function spread(count: number, width: number, height: number) {
  const fewest = fewestRows(count, width);
  const tight = plan(count, fewest, width, height);
  const loose = plan(count, fewest + 1, width, height);
  const { rows, perRow, card } = tight.card < EASY_PX && loose.card > tight.card ? loose : tight;
  const step = Math.min(
    isSmall(card) ? card : card * 0.85,
    (width - card) / Math.max(1, perRow - 1),
  );
  const rowStep = Math.max(LEAST_PX, card * TALLNESS * SHOWING);
  const depth = card * TALLNESS + rowStep * (rows - 1);
  const top = HEADROOM_PX + Math.max(0, height - HEADROOM_PX - SAG_PX - depth) / 2;
  const lies = Array.from({ length: count }, (_, index): Lie => {
    const row = Math.floor(index / perRow);
    const fromMiddle = (index % perRow) - (Math.min(perRow, count - row * perRow) - 1) / 2;
    const bend = rows === 1 ? (fromMiddle * step) / (width / 2) : 0;
    return {
      x: (width - card) / 2 + fromMiddle * step,
      y: top + row * rowStep + SAG_PX * bend ** 2,
      degrees: bend * FAN_DEGREES,
    };
  });
  return { card, lies };
}

function fewestRows(count: number, width: number): number {
  return Math.ceil(count / Math.max(1, Math.floor(width / LEAST_PX)));
}

function plan(count: number, rows: number, width: number, height: number) {
  const perRow = Math.ceil(count / rows);
  const room = height - HEADROOM_PX - SAG_PX;
  const widest = Math.min(
    width - LEAST_PX * (perRow - 1),
    width / Math.max(4, 1 + SHOWING * (perRow - 1)),
    (room - LEAST_PX * (rows - 1)) / TALLNESS,
    room / (TALLNESS * (1 + SHOWING * (rows - 1))),
  );
  // A small card has its suit beside its rank, where a neighbour would cover it.
  const card = isSmall(widest) ? Math.min(widest, width / perRow) : widest;
  return { rows, perRow, card: Math.max(LEAST_PX, Math.floor(card)) };
}
