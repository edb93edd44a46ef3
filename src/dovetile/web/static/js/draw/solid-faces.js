// The faces of a set of cubes that can be seen, and the creases to ink on them.

import { keyOf } from "./grid.js";

const plus = (one, other) => one.map((at, axis) => at + other[axis]);

const FACES = [0, 1, 2].flatMap((axis) =>
  [0, 1].map((far) => {
    const vector = (...parts) => [0, 1, 2].map((n) => parts[(n - axis + 3) % 3]);
    return {
      normal: vector(2 * far - 1, 0, 0),
      corners: [vector(far, 0, 0), vector(far, 1, 0), vector(far, 1, 1), vector(far, 0, 1)],
      beyond: [vector(0, 0, -1), vector(0, 1, 0), vector(0, 0, 1), vector(0, -1, 0)], // each side
    };
  }),
);

/** Each cube with a bare face. A face's `creases` number the sides at which the surface bends. */
export function cubesOf(cells) {
  const filled = new Set(cells.map(keyOf));
  const has = (cell) => filled.has(keyOf(cell));
  const facesOf = (cell) =>
    FACES.filter(({ normal }) => !has(plus(cell, normal))).map(({ normal, corners, beyond }) => {
      const runsOn = (side) => has(plus(cell, beyond[side])) && !has(plus(plus(cell, beyond[side]), normal));
      return { normal, corners, creases: [0, 1, 2, 3].filter((side) => !runsOn(side)) };
    });
  return cells.map((cell) => ({ cell, faces: facesOf(cell) })).filter(({ faces }) => faces.length > 0);
}

export function middleOf(cells) {
  return cells.reduce(plus, [0, 0, 0]).map((sum) => sum / (cells.length || 1) + 0.5);
}
