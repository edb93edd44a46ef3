// Which part of a drawing an SVG element shows: it fits a box, and the user may zoom and pan from there.

import { el, prefersStillness } from "../dom.js";
import { iconButton } from "../ui/controls.js";
import { contains, middleOf, sizeOf } from "./boxes.js";

const GLIDE_MS = 320;
const ZOOM_STEP = 1.5;
const CLOSEST = 200; // pixels to a cell

export class Camera {
  #svg;
  #onMove;
  #largest;
  #home = [0, 0, 1, 1];
  #view = null; // the middle, and the pixels to a cell
  #size = [0, 0];
  #frame = 0;
  zoomed = false;

  /** Fitting never makes a cell wider than `largest` pixels. */
  constructor(svg, { largest, onMove = () => {}, onResize = () => {} }) {
    this.#svg = svg;
    this.#largest = largest;
    this.#onMove = onMove;
    new ResizeObserver(([{ contentRect }]) => {
      if (!contentRect.width || !contentRect.height) return;
      this.#size = [contentRect.width, contentRect.height];
      onResize();
      this.#go(this.zoomed ? this.#view : this.#fitted(), false);
    }).observe(svg);
    svg.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    svg.addEventListener("keydown", (event) => this.#key(event));
  }

  get aspect() {
    return this.#size[0] / this.#size[1] || 1.5;
  }

  get visible() {
    if (!this.#view) return this.#home;
    const { x, y, scale } = this.#view;
    const [across, down] = this.#size.map((side) => side / scale / 2);
    return [x - across, y - down, x + across, y + down];
  }

  fit(box = this.#home, glide = true) {
    this.#home = box;
    this.zoomed = false;
    this.#go(this.#fitted(), glide);
  }

  /** Fits the box only if `needed` has left the picture, so that a drawing stays still under the hand. */
  keep(box, needed) {
    if (this.zoomed || contains(this.visible, needed)) this.#home = box;
    else this.fit(box);
  }

  zoom(factor, [px, py] = middleOf(this.visible), glide = true) {
    const { x, y, scale } = this.#view;
    const wanted = Math.min(scale * factor, CLOSEST);
    if (wanted <= this.#fitted().scale) return this.fit(this.#home, glide);
    this.zoomed = true;
    this.#go(
      { x: px + ((x - px) * scale) / wanted, y: py + ((y - py) * scale) / wanted, scale: wanted },
      glide,
    );
  }

  /** Moves the drawing by some pixels, if there is more of it than is on show. */
  pan(dx, dy) {
    if (!this.zoomed) return;
    const { x, y, scale } = this.#view;
    const within = (at, axis) => Math.min(Math.max(at, this.#home[axis]), this.#home[axis + 2]);
    this.#go({ x: within(x - dx / scale, 0), y: within(y - dy / scale, 1), scale }, false);
  }

  reveal([x, y]) {
    if (this.zoomed && !contains(this.visible, [x - 1, y - 1, x + 1, y + 1]))
      this.#go({ ...this.#view, x, y }, true);
  }

  pointOf(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      this.#svg.getScreenCTM().inverse(),
    );
    return [x, y];
  }

  buttons() {
    return el(
      "div",
      { class: "float zoom" },
      iconButton("Zoom out", "minus", () => this.zoom(1 / ZOOM_STEP)),
      iconButton("Zoom to fit", "fit", () => this.fit()),
      iconButton("Zoom in", "plus", () => this.zoom(ZOOM_STEP)),
    );
  }

  #fitted() {
    const [x, y] = middleOf(this.#home);
    const [width, height] = sizeOf(this.#home);
    return { x, y, scale: Math.min(this.#size[0] / width, this.#size[1] / height, this.#largest) };
  }

  #go(to, glide) {
    if (!to.scale) return; // not on screen yet
    cancelAnimationFrame(this.#frame);
    this.#svg.classList.toggle("zoomed", this.zoomed);
    const from = this.#view;
    if (!glide || !from || prefersStillness()) return this.#show(to);
    const started = performance.now();
    const tick = () => {
      const left = Math.max(0, 1 - (performance.now() - started) / GLIDE_MS) ** 3;
      const mixed = (key) => to[key] + (from[key] - to[key]) * left;
      this.#show({ x: mixed("x"), y: mixed("y"), scale: mixed("scale") });
      if (left > 0) this.#frame = requestAnimationFrame(tick);
    };
    tick();
  }

  #show(view) {
    this.#view = view;
    const box = this.visible;
    this.#svg.setAttribute("viewBox", [box[0], box[1], ...sizeOf(box)].join(" "));
    this.#onMove();
  }

  #wheel(event) {
    if (event.ctrlKey || event.metaKey)
      this.zoom(1.01 ** -Math.max(-30, Math.min(event.deltaY, 30)), this.pointOf(event), false);
    else if (this.zoomed) this.pan(-event.deltaX, -event.deltaY);
    else return;
    event.preventDefault();
  }

  #key(event) {
    const factor = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP, 0: 0 }[event.key];
    if (factor !== undefined && !event.ctrlKey && !event.metaKey) this.zoom(factor);
  }
}
