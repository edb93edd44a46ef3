// The controls that cut a jigsaw, or give its pieces and rules.

import { call, freshSeed } from "../api.js";
import { el } from "../dom.js";
import { store } from "../store.js";
import { checkbox, choice, form, row, section, textField } from "../ui/controls.js";
import { complain } from "../ui/toast.js";
import { change, current, newJigsaw } from "./document.js";

const FITS = [
  ["", "As in the file"],
  ["equal", "Equal"],
  ["opposite", "Opposite"],
];

export async function cutJigsaw(size, seed, labels = "") {
  const cut = await call("jigsaw/cut", { size, seed, labels });
  return newJigsaw(cut.title, cut.text);
}

export class Setup {
  #text = el("textarea", {
    rows: 7,
    wrap: "off",
    spellcheck: "false",
    "aria-label": "The pieces, as text",
    onchange: () => change({ text: this.#text.value }),
  });
  #upright = checkbox("Keep each piece the way up it is given", (on) => change({ turn: !on }));
  #fields = {
    size: textField("Board", (size) => change({ size }), { placeholder: "Any size" }),
    frame: textField("Border", (frame) => change({ frame }), { placeholder: "flat, none or a label" }),
    fit: choice("Labels fit if they are", FITS, (fit) => change({ fit })),
    first: checkbox("Take the first assembly found", (first) => change({ first })),
  };

  constructor() {
    const { size, frame, fit, first } = this.#fields;
    this.sections = [
      section("Cut a new one", cutter()),
      section("Rules", row(size, frame), fit, this.#upright, first),
      section("Pieces, clockwise from north", this.#text),
    ];
  }

  show(jigsaw) {
    for (const [key, field] of Object.entries(this.#fields)) field.show(jigsaw[key]);
    this.#upright.show(!jigsaw.turn);
    if (this.#text.value !== jigsaw.text) this.#text.value = jigsaw.text;
  }
}

function cutter() {
  const size = textField("Size", null, { value: "8x6", required: true });
  const labels = textField("Kinds of join", null, { placeholder: "All differ", inputmode: "numeric" });
  const keep = (jigsaw) => store.edit("jigsaw", { ...jigsaw, look: current().look });
  return form([size, labels], "Cut", (sides, kinds) =>
    cutJigsaw(sides, freshSeed(), kinds).then(keep, complain),
  );
}
