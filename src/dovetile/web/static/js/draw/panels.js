// Where the layers of a solid lie on a sheet: side by side, in whichever rows show them largest.

import { contains, moved, sizeOf } from "./boxes.js";

const GAP = 0.7;

export class Panels {
  #columns;
  #pitch;
  #places;

  /** Each layer in the list `layers` shows the same `box` of its cells. */
  constructor(box, layers, aspect) {
    const [width, height] = sizeOf(box);
    this.each = box;
    this.layers = layers;
    this.#places = new Map(layers.map((layer, n) => [layer, n]));
    this.captionSize = Math.max(0.4, width / 9);
    this.#pitch = [width + GAP, height + GAP + 1.6 * this.captionSize];
    const extent = (columns) => [
      columns * this.#pitch[0] - GAP,
      Math.ceil(layers.length / columns) * this.#pitch[1] - GAP,
    ];
    const room = (columns) => Math.max(extent(columns)[0] / aspect, extent(columns)[1]);
    this.#columns = layers.map((_, n) => n + 1).reduce((best, n) => (room(n) < room(best) ? n : best));
    this.box = moved([0, 0, ...extent(this.#columns)], box);
  }

  offset(layer) {
    const n = this.#places.get(layer) ?? 0;
    return [(n % this.#columns) * this.#pitch[0], Math.floor(n / this.#columns) * this.#pitch[1]];
  }

  /** Undefined for a point between the panels. */
  layerAt(point) {
    return this.layers.find((layer) => contains(moved(this.each, this.offset(layer)), [...point, ...point]));
  }

  captionAt(layer) {
    const [left, , right, bottom] = moved(this.each, this.offset(layer));
    return [(left + right) / 2, bottom + this.captionSize];
  }
}
