// The controls that cut a jigsaw, or give its pieces and rules.

import { el } from "../dom.js";
import { checkbox, choice, row, section } from "../ui/controls.js";
import { followTyping, form, textField } from "../ui/typing.js";
import { change } from "./document.js";

const TURNS = [
  ["", "As in the file"],
  ["turn", "Turn"],
  ["upright", "Stay upright"],
];
const FITS = [
  ["", "As in the file"],
  ["equal", "Equal"],
  ["opposite", "Opposite"],
];

export class Setup {
  #text = el("textarea", {
    rows: 7,
    wrap: "off",
    spellcheck: "false",
    "aria-label": "The pieces, as text",
  });
  #showText = followTyping(this.#text, (text, gesture) => change({ text }, gesture));
  #turns = choice("Pieces", TURNS, (rule) => change({ turn: rule !== "upright", freed: rule === "turn" }));
  #fields = {
    size: textField("Board", (size, gesture) => change({ size }, gesture), { placeholder: "Any size" }),
    frame: textField("Border", (frame, gesture) => change({ frame }, gesture), {
      placeholder: "flat, none or a label",
    }),
    fit: choice("Labels fit if they are", FITS, (fit) => change({ fit })),
    first: checkbox("Take the first assembly found", (first) => change({ first })),
  };

  /** `onCut` hears the size and the kinds of join, as typed. */
  constructor(onCut) {
    const { size, frame, fit, first } = this.#fields;
    this.sections = [
      section("Cut a new one", cutter(onCut)),
      section("Rules", row(size, frame), fit, this.#turns, first),
      section("Pieces, clockwise from north", this.#text),
    ];
  }

  show(jigsaw) {
    for (const [key, field] of Object.entries(this.#fields)) field.show(jigsaw[key]);
    this.#turns.show(jigsaw.turn ? (jigsaw.freed ? "turn" : "") : "upright");
    this.#showText(jigsaw.text);
  }
}

function cutter(onCut) {
  const size = textField("Size", null, { value: "8x6", required: true });
  const labels = textField("Kinds of join", null, { placeholder: "All differ", inputmode: "numeric" });
  return form([size, labels], "Cut", onCut);
}
