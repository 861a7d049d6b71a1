// Everything is drawn in a box from -32 to 32, with the origin between the eyes.

export type Shape = readonly [path: string, fill: string, stroke?: string, width?: number];

export const INK = "#211";
export const WHITE = "#fff";
export const RED = "#e33";
export const GOLD = "#fc3";

export const line = (path: string, colour = INK, width = 2): Shape => [path, "none", colour, width];

/** For what must stand out from skin, felt and panels alike. */
export const outlined = (path: string, fill: string): Shape => [path, fill, INK, 1.4];

export const oval = (x: number, y: number, rx: number, ry = rx) =>
  `M${x - rx} ${y}a${rx} ${ry} 0 0 1 ${2 * rx} 0a${rx} ${ry} 0 0 1 ${-2 * rx} 0`;

/** Two circles, one on each side of the face. */
export const pair = (x: number, y: number, radius: number) =>
  oval(-x, y, radius) + oval(x, y, radius);

export const draw = (shapes: readonly Shape[] = []) =>
  shapes.map(([path, fill, stroke, width]) => (
    <path key={path + fill + stroke} d={path} fill={fill} stroke={stroke} stroke-width={width} />
  ));
