// Between cells and points on screen. The server describes each grid, so nothing here knows any of them.

import { call } from "../api.js";
import { roundedLoop } from "./paths.js";

const GAP = 0.035; // round each cell
const AROUND = [-1, 0, 1];

export const keyOf = (cell) => cell.join();

class Grid {
  #basis;
  #centres;
  #outlines;

  constructor({ name, solid, moves, basis, polygons, centres }) {
    Object.assign(this, { name, solid, moves, kinds: polygons.length, rowHeight: basis[1][1] });
    this.#basis = basis;
    this.#centres = centres;
    this.#outlines = polygons.map((polygon) => roundedLoop(polygon, GAP / Math.sqrt(this.kinds), 0.13));
  }

  holds(cell) {
    const kind = this.kindOf(cell);
    return cell.length === (this.solid || this.kinds > 1 ? 3 : 2) && kind >= 0 && kind < this.kinds;
  }

  kindOf(cell) {
    return this.kinds > 1 ? cell[2] : 0;
  }

  layerOf(cell) {
    return this.solid ? cell[2] : 0;
  }

  /** How far a cell, or a step between cells, lies from the origin on screen. */
  shift([x, y]) {
    const [[ax, ay], [bx, by]] = this.#basis;
    return [x * ax + y * bx, x * ay + y * by];
  }

  centre(cell) {
    const [x, y] = this.shift(cell);
    const [dx, dy] = this.#centres[this.kindOf(cell)];
    return [x + dx, y + dy];
  }

  /** The path round one cell, moved by an offset. */
  outline(cell, [dx, dy]) {
    const [x, y] = this.shift(cell);
    const { start, rest } = this.#outlines[this.kindOf(cell)];
    return `M${(x + dx + start[0]).toFixed(3)} ${(y + dy + start[1]).toFixed(3)}${rest}`;
  }

  cellAt([px, py], layer) {
    const [x, y] = this.#position(px, py);
    const away = (cell) => {
      const [cx, cy] = this.centre(cell);
      return Math.hypot(cx - px, cy - py);
    };
    const near = AROUND.flatMap((dy) => AROUND.flatMap((dx) => this.#cellsAt(x + dx, y + dy, layer)));
    return near.reduce((best, cell) => (away(cell) < away(best) ? cell : best));
  }

  /** The cells whose centres lie in a box. */
  cellsIn([left, top, right, bottom], layer) {
    const cells = [];
    for (let y = this.#position(0, top)[1] - 1; y * this.rowHeight <= bottom; y++) {
      const [first] = this.#position(left, y * this.rowHeight);
      for (let x = first - 1; x <= first + right - left + 1; x++) cells.push(...this.#cellsAt(x, y, layer));
    }
    return cells.filter((cell) => {
      const [x, y] = this.centre(cell);
      return x >= left && x <= right && y >= top && y <= bottom;
    });
  }

  /** The next cell across or down. Where rows are staggered, going down zigzags. */
  beside(cell, across, down) {
    const [x, y] = this.centre(cell);
    const lean = (cell[1] + Math.min(down, 0)) % 2 ? -0.01 * down : 0.01 * down;
    return this.cellAt([x + across / this.kinds + lean, y + down * this.rowHeight], this.layerOf(cell));
  }

  /** A box that holds the cells of every layer, or null if there are none. */
  bounds(cells) {
    if (!cells.length) return null;
    const box = [Infinity, Infinity, -Infinity, -Infinity];
    for (const cell of cells) {
      for (const [axis, at] of this.centre(cell).entries()) {
        box[axis] = Math.min(box[axis], at - 0.5);
        box[axis + 2] = Math.max(box[axis + 2], at + 0.5);
      }
    }
    return box;
  }

  #position(px, py) {
    const y = py / this.rowHeight;
    return [Math.floor(px - y * this.#basis[1][0]), Math.floor(y)];
  }

  #cellsAt(x, y, layer) {
    if (this.kinds > 1) return this.#centres.map((_, kind) => [x, y, kind]);
    return [this.solid ? [x, y, layer] : [x, y]];
  }
}

export const grids = new Map(Object.values(await call("grids")).map((grid) => [grid.name, new Grid(grid)]));
