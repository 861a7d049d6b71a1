import { GOLD, INK, line, oval, pair, RED, type Shape, WHITE } from "./shapes";

/** Eyes and mouth go on top of these, in the same place for all, so that every gesture fits. */
type Look = readonly [shirt: string, skin: string, front: Shape[], back?: Shape[]];

const PALE = "#fdc";
const FAIR = "#fb9";
const TAN = "#d96";
const BROWN = "#b97c50";
const DARK = "#9a6240";

const BLACK = "#223";
const SILVER = "#eee";
const GINGER = "#e62";
const CHESTNUT = "#632";
const BLOND = "#eb2";

const BLUE = "#26c";
const TEAL = "#099";
const PLUM = "#83a";
const PINK = "#e38";
const NAVY = "#236";
const GREEN = "#493";

const HEAD = oval(0, 1, 18, 19);
const EARS = pair(18, 3, 4);
const PARTED = "M-19 1C-23-28 23-28 19 1Q14-9 0-13Q-14-9-19 1";
const SWEPT = "M-19 1C-24-28 24-28 19 1Q16-7 10-12Q0-6-15-8";
const BEARD = "M-18 2Q-14 10-8 7T8 7T18 2C21 34-21 34-18 2";
const GLASSES = `${pair(8, 0, 6.5)}M-1-1h2`;

// biome-ignore format: a table, with one person to an entry
const PEOPLE: Look[] = [
  // Grandmother
  [PLUM, PALE, [[PARTED, SILVER, "#99a", 1], line(GLASSES, PLUM, 1.6)],
    [[oval(0, -23, 9, 8), SILVER, "#99a", 1]]],
  // Child with plaits
  [BLUE, FAIR, [[PARTED, BLOND], line("M-25 17h6M19 17h6", RED, 3.5)],
    [[pair(23, 23, 4) + pair(22, 13, 4.2) + pair(22, 7, 4.5) + pair(20, 0, 4.5), BLOND, "#b81", 1]]],
  // Red beard
  [GREEN, PALE, [[SWEPT, GINGER], [BEARD, GINGER]]],
  // Curls
  [GOLD, DARK, [[pair(5, -16, 6) + pair(14, -12, 6), BLACK]],
    [[pair(6, -21, 9) + pair(16, -15, 9) + pair(21, -4, 8) + pair(19, 7, 7), BLACK]]],
  // Knitted hat
  [NAVY, FAIR, [
    [`M-18-10C-18-30 18-30 18-10${oval(0, -27, 5)}`, RED],
    line("M-17-9Q0-14 17-9", "#b12", 7),
    line("M-12-17l4-4 4 3 4-4 4 4 4-3 4 4", WHITE, 1.8),
  ]],
  // Headscarf: the opening is wound against the cloth, and so is a hole in it
  [NAVY, TAN, [["M-23 2C-25-33 25-33 23 2Q23 22 8 29Q-22 30-23 2M0-13C-22-11-20 19 0 19S22-11 0-13", TEAL]]],
  // Bald, with a moustache
  [RED, TAN, [["M-13-13q-10 3-7 13h3q0-7 4-13M13-13q10 3 7 13h-3q0-7-4-13", CHESTNUT], ["M0 6C-7 2-9 10-15 6Q-11 15 0 9Q11 15 15 6C9 10 7 2 0 6", CHESTNUT]]],
  // Black bob
  [PINK, PALE, [["M-19-6C-20-27 20-27 19-6Q0-9-19-6", BLACK], line("M9-16l7 5", PINK, 4)],
    [["M-23 19C-32-37 32-37 23 19", BLACK]]],
  // Cap
  [WHITE, BROWN, [["M-19-7C-20-32 20-32 19-7", GREEN], ["M-6-10C-6-26 15-24 15-10", WHITE], line("M-17-8Q6-12 27-9", "#263", 5)]],
  // Long hair, with a flower
  [TEAL, TAN, [[SWEPT, CHESTNUT], [oval(-15, -19, 4) + oval(-20, -14, 4) + oval(-10, -14, 4) + oval(-15, -10, 4), WHITE], [oval(-15, -14, 2.5), GOLD]],
    [["M-20 24Q-29 18-24 2C-25-34 25-34 24 2Q29 18 20 24", CHESTNUT]]],
  // Grandfather
  [GINGER, DARK, [["M-19 0C-25-29 25-29 19 0Q15-6 14-12H-14Q-15-6-19 0", SILVER], [BEARD, SILVER]]],
  // Spiky hair
  [BLACK, FAIR, [["M-18 0l-6-16 7 1-1-11 9 4 5-9 6 8 10-6 1 9 9-1-3 8 3 2-4 11-4-10q-14 3-28 0", PLUM]]],
];

const PAINTS = [BLUE, RED, GREEN, PLUM, GINGER, TEAL];
const STEEL = "#678";

// Four heads in six paints: no two of the twelve robots are alike.
const ROBOTS: [head: string, aerial: string, lamps: string][] = [
  ["M-19-17h38v36h-38z", "M0-17v-9", oval(0, -27, 4)],
  ["M-19 19V-2C-19-26 19-26 19-2V19z", "M-9-17l-5-7M9-17l5-7", pair(14, -24, 3.5)],
  ["M-10-18h20l9 8v21l-9 8h-20l-9-8v-21z", "M-23 0v-15M23 0v-15", pair(23, -16, 3.5)],
  ["M-16-16h32l4 35h-40z", "M-8-19H8", oval(0, -24, 6, 4)],
];

/** The entry for any number, also one that is out of range. */
const pick = <T,>(table: T[], index: number) =>
  (table[((index % table.length) + table.length) % table.length] ?? table[0]) as T;

interface Figure {
  shirt: string;
  skin: string;
  /** What goes behind the head, such as long hair. */
  back: Shape[];
  head: Shape[];
}

export function person(look: number): Figure {
  const [shirt, skin, front, back = []] = pick(PEOPLE, look);
  const cheeks: Shape = [pair(12, 7, 3), "#f554"];
  const nose = line("M-2 5q2 2 4 0", "#6219", 1.4);
  return { shirt, skin, back, head: [[EARS + HEAD, skin], cheeks, ...front, nose] };
}

export function robot(look: number): Figure {
  const [shell, aerial, lamps] = pick(ROBOTS, look);
  const paint = pick(PAINTS, look);
  return {
    shirt: STEEL,
    skin: "#bcd",
    back: [],
    head: [
      line(aerial, STEEL, 3),
      [lamps, GOLD, INK, 1],
      line("M-22 0v7M22 0v7", STEEL, 6),
      [shell, paint, paint, 4],
      ["M-12-7h24v20h-24z", "#dff", "#dff", 7],
      [oval(0, 5, 1.6), STEEL],
    ],
  };
}
