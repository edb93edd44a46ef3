// Above the board: the tools, or while a piece is in hand, what can be done with it.

import { el, fill } from "../dom.js";
import { thumbnail } from "../draw/scene.js";
import { button, iconButton, segments } from "../ui/controls.js";
import { capitalised } from "../words.js";
import { changed, commit, current, laidOf } from "./draft.js";

const TOOLS = [
  ["place", "Place", "place"],
  ["draw", "Draw", "draw"],
  ["optional", "Optional", "optional"],
];
export const MOVE_KEYS = { r: "turn", f: "flip", t: "tip" };

export class Toolbar {
  #hand;
  #tools;
  #clear = button("Lift all", liftAll, {
    icon: "undo",
    kind: "quiet small",
    title: "Take every piece off the board",
  });
  #picture = el("span", { class: "held" });
  #moves;
  #holding;

  constructor(hand, onTool) {
    this.#hand = hand;
    this.#tools = segments("Tool", TOOLS, onTool);
    this.#moves = Object.entries(MOVE_KEYS).map(([key, how]) => {
      const options = { icon: how, kind: "quiet small", title: `Press ${key.toUpperCase()}` };
      return [how, button(capitalised(how), () => hand.move(how), options)];
    });
    const back = iconButton("Put it back", "close", () => hand.drop());
    this.#holding = el(
      "div",
      { class: "float" },
      this.#picture,
      this.#moves.map(([, made]) => made),
      back,
    );
    this.element = el("div", { class: "toolbar" }, this.#tools, this.#holding, this.#clear);
  }

  show(draft, tool) {
    const { form, name } = this.#hand;
    this.#tools.show(tool);
    this.#tools.hidden = name !== null;
    this.#holding.hidden = name === null;
    this.#clear.hidden = name !== null || !laidOf(draft).length;
    fill(this.#picture, form && thumbnail(form.picture, 2));
    for (const [how, made] of this.#moves) made.hidden = form?.after[how] === undefined;
  }
}

function liftAll() {
  commit(changed(current(), { fixed: undefined }));
}
