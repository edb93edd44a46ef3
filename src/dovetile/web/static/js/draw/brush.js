// A stroke that paints cells, or rubs them out if it starts on a painted one.

import { keyOf } from "./grid.js";

/** `onChange(cells, gesture)` gets the whole new list each time. Only cells that `allows` are touched. */
export function brushStroke(cells, first, onChange, allows = () => true) {
  const painted = new Map(cells.map((cell) => [keyOf(cell), cell]));
  const rubbing = painted.has(keyOf(first));
  const gesture = Symbol("stroke");
  const over = (cell) => {
    if (painted.has(keyOf(cell)) !== rubbing || !allows(cell)) return;
    if (rubbing) painted.delete(keyOf(cell));
    else painted.set(keyOf(cell), cell);
    onChange([...painted.values()], gesture);
  };
  return { over };
}
