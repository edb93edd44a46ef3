// The table: loose pieces, which fly to their places one by one.

import { el, set, svg } from "../dom.js";
import { grown, middleOf, moved, sizeOf, union } from "../draw/boxes.js";
import { captionsOf } from "../draw/scene.js";
import { Viewer } from "../draw/viewer.js";
import { Player } from "../ui/player.js";
import { isSideLabel, nodeOf, partsOf } from "./parts.js";

const MOST_FLYING = 700; // pieces; more than this jump to their places
const MOST_NAMED = 2500;
const LANDING_MS = 650;

export class Table {
  #viewer = new Viewer(130);
  #player = new Player((step) => this.#showStep(step));
  #pieces = [];
  #loose = null;
  #boxes = null; // round the finished board, and round it with the loose pieces
  #finished = true;
  #timer = 0;
  scene = el("div", { class: "scene" }, this.#viewer.element);
  foot = el("div", { class: "foot" }, this.#player.element, this.#viewer.camera.buttons());

  /** Marks the picture as out of date, until the next one comes. */
  fade() {
    this.#viewer.fade();
  }

  showLoose(picture) {
    this.#loose = picture;
    this.#boxes = null;
    clearTimeout(this.#timer);
    this.#draw(picture, "The loose pieces");
    this.#player.load(0);
    if (picture) this.#viewer.fit(picture.box, false);
  }

  /** `rows` tells how far each piece was turned. */
  showAssembled(picture, rows, perform) {
    const turns = new Map(rows.flat().flatMap((laid) => (laid ? [[String(laid.piece), laid.turns]] : [])));
    const starts = new Map(partsOf(this.#loose).map((part) => [part.tile.label, part]));
    const by = this.#besideBoard(picture.box);
    this.#draw(picture, "The pieces as assembled");
    for (const { node, tile } of this.#pieces) {
      const { tile: start, bands } = starts.get(tile.label);
      const turned = turns.get(tile.label) ?? 0;
      const [x, y] = start.anchor.map((at, axis) => at + by[axis] - tile.anchor[axis]);
      set(node, {
        "--x": `${x}px`,
        "--y": `${y}px`,
        "--turn": `${-90 * turned}deg`,
        "--first-colour": start.colour,
      });
      // A label keeps the colour that it had among the loose pieces.
      for (const [side, { colour }] of bands.entries()) {
        set(node.firstChild.children[1 + ((side + turned) % 4)], { "--colour": colour });
      }
    }
    this.#boxes = [picture.box, union(picture.box, moved(this.#loose.box, by))];
    this.#finished = true;
    this.#player.load(this.#pieces.length);
    clearTimeout(this.#timer);
    if (perform) this.#player.perform(130, 4500);
    this.#viewer.fit(this.#boxes[this.#finished ? 0 : 1], false);
  }

  /** How far to move the loose pieces, so that they lie left of the board or above it. */
  #besideBoard(board) {
    const loose = this.#loose.box;
    const centred = middleOf(board).map((at, axis) => at - middleOf(loose)[axis]);
    const ways = [0, 1].map((axis) => centred.with(axis, board[axis] - loose[axis + 2] - 0.7));
    const room = (by) => {
      const [width, height] = sizeOf(union(board, moved(loose, by)));
      return Math.max(width / this.#viewer.camera.aspect, height);
    };
    return room(ways[0]) < room(ways[1]) ? ways[0] : ways[1];
  }

  #draw(picture, words) {
    const parts = picture ? partsOf(picture) : [];
    const nodes = parts.map((part) => nodeOf(part, parts.length <= MOST_NAMED));
    this.#pieces = parts.map(({ tile }, n) => ({ tile, node: nodes[n] })).filter(({ tile }) => tile.piece);
    const kind = `jigsaw ${parts.length > MOST_FLYING ? "many" : ""} ${parts[0]?.bands.length ? "sides" : ""}`;
    const mat =
      picture?.board && svg("rect", { class: "mat", ...rectOf(grown(picture.board, 0.06)), rx: 0.08 });
    const captions = captionsOf(picture?.captions.filter((caption) => !isSideLabel(caption)) ?? []);
    this.#viewer.show(words, svg("g", { class: kind }, mat, nodes, captions));
  }

  #showStep(step) {
    if (!this.#boxes) return;
    for (const [n, { node }] of this.#pieces.entries()) node.classList.toggle("loose", n >= step);
    const finished = step === this.#pieces.length;
    if (finished === this.#finished) return;
    this.#finished = finished;
    clearTimeout(this.#timer);
    if (finished) this.#timer = setTimeout(() => this.#viewer.fit(this.#boxes[0]), LANDING_MS);
    else this.#viewer.fit(this.#boxes[1]);
  }
}

function rectOf(box) {
  const [width, height] = sizeOf(box);
  return { x: box[0], y: box[1], width, height };
}
