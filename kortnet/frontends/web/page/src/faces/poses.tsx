import { GOLD, INK, line, outlined, oval, pair, RED, type Shape, WHITE } from "./shapes";

export interface Pose {
  /** Eyes and mouth. */
  face: Shape[];
  /** A transform of the head. */
  tilt?: string;
  /** The path of the arms. */
  sleeves?: string;
  /** Each hand's outline, and the transform that puts it in place. */
  hands?: [outline: string, place: string][];
  accent?: Shape[];
}

/** Open eyes, with the pupils moved by (x, y). */
const eyes = (x = 0, y = 0): Shape[] => [
  [pair(8, 0, 3.7), WHITE],
  [oval(x - 8, y, 3) + oval(x + 8, y, 3), INK],
];
const SQUEEZED = line("M-11-4l6 3-6 3M11-4l-6 3 6 3", INK, 2.4);
const CONTENT = line("M-12 1q4-6 8 0M4 1q4-6 8 0", INK, 2.4);
const DROWSY = line("M-12-3q4 4 8-1M4-4q4 5 8 1", INK, 2.4);

const SMILE = line("M-5 11q5 5 10 0");
const GRIN = outlined("M-7 10H7C6 18-6 18-7 10", WHITE);
const SMIRK = line("M-4 13q5 2 8-1");
const TONGUE = "#f77";

// Hands point up from the middle of the palm.
const FIST = "M-7-3q0-6 5-4q2-2 4 0q5-2 5 4v5q0 6-7 6t-7-6zM-2-7v5M2-7v5";
const FINGER = "M-6-1v-16a2.5 2.5 0 0 1 5 0v11q3-3 4 1q4-2 5 2v3q0 6-7 6q-6 0-10-7q-1-4 3-2M3-5v3";
const PALM = "M-5 6q-4-10 0-21q2-3 4-1q4-2 5 2v12q4-5 6-2q-1 8-6 12t-9-2M-1-16q-2 6-1 11";

const NOTES = `M15-9v-16l13-3v16M15-23l13-3${oval(12.5, -8, 2.4, 1.6)}${oval(25.5, -11, 2.4, 1.6)}`;

export const RESTING: Pose = { face: [...eyes(), SMILE] };

// At 32 px an expression is only a few pixels, so each gesture also has a large shape with a colour
// and a place of its own.
// biome-ignore format: a table, with one gesture to an entry
export const POSES: Record<string, Pose> = {
  cough: {
    face: [SQUEEZED, [oval(2, 12, 4.5), INK]],
    tilt: "rotate(10)",
    sleeves: "M-15 24l5-5",
    hands: [[FIST, "translate(-9 17) rotate(40)"]],
    accent: [outlined("M5 14l9-4a6 6 0 0 1 11-3a6 6 0 0 1 4 11a6 6 0 0 1-6 9a6 6 0 0 1-11-5z", "#cde"), line("M15 15l8-2M15 18l6 3", "#678", 1.4)],
  },
  wink: {
    face: [[oval(-8, -1, 5.5), WHITE], [oval(-7, -1, 3.6), INK], line("M13-3l-9 3 9 2", INK, 3), GRIN],
    tilt: "rotate(-12)",
    accent: [outlined("M20-29q2 10 11 12q-9 2-11 12q-2-10-11-12q9-2 11-12", GOLD)],
  },
  ear: {
    face: [...eyes(-1.5), SMIRK, outlined("M-16-5C-20-23-39-17-33-2L-27 12Q-17 7-16-5", TONGUE), line("M-21-7q-4-6-8-1q5 3 3 8", "#a22")],
    tilt: "translate(5) rotate(-8)",
    sleeves: "M-17 25l-3-5",
    hands: [[FIST, "translate(-21 17) rotate(-10)"]],
  },
  yawn: {
    face: [DROWSY, [oval(0, 13, 8.5, 9.5), INK], [oval(0, 18, 5, 3), TONGUE]],
    accent: [outlined("M-20-31A11 11 0 1 0-9-18A9 9 0 0 1-20-31", "#88f")],
  },
  nose: {
    face: [[pair(8, -1, 4), WHITE], [pair(7, 0, 3), INK], outlined("M-3 0q3-5 6 0l4 6q1 5-7 5t-7-5z", RED)],
    sleeves: "M17 25l-2-4",
    hands: [[FINGER, "translate(12 20) rotate(-90) scale(-1.1 1.1)"]],
  },
  stretch: {
    face: [CONTENT, GRIN],
    tilt: "translate(0 3) scale(.85)",
    sleeves: "M-13 24Q-28 10-23-18M13 24Q28 10 23-18",
    hands: [[FIST, "translate(-22 -21)"], [FIST, "translate(22 -21)"]],
  },
  hum: {
    face: [CONTENT, line("M-3 13q3 2 6 0")],
    tilt: "translate(-3) rotate(-10)",
    accent: [line(NOTES, WHITE, 7), line(NOTES, INK, 3.4)],
  },
  tap: {
    face: [...eyes(1, 1.5), SMIRK],
    tilt: "translate(-3 -3)",
    hands: [[FINGER, "translate(18 11) rotate(-130) scale(-1.1 1.1)"]],
    accent: [outlined("M-31 21h62v10h-62z", "#a52"), line("M-9 24q-3 4 7 5M13 24q3 4-7 5M-17 24q-2 3 2 5M21 24q2 3-2 5", GOLD)],
  },
  whisper: {
    face: [...eyes(-2), [oval(-3, 12, 3), INK]],
    tilt: "translate(3)",
    sleeves: "M14 25l-1-5",
    hands: [[PALM, "translate(13 18) rotate(-12)"]],
    accent: [outlined("M-6 13l-7 1C-36 4-38 31-18 29Q-7 28-9 19z", WHITE), line("M-26 20h.1M-20 20h.1M-14 20h.1", INK, 3.6)],
  },
};
