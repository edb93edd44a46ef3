// Above the board: the tools, or while a piece is in hand, what can be done with it.

import { el, fill } from "../dom.js";
import { thumbnail } from "../draw/scene.js";
import { button, iconButton, segments } from "../ui/controls.js";
import { capitalised } from "../words.js";
import { changed, commit, current, foundOf, liftAll } from "./draft.js";

const TOOLS = [
  ["place", "Place", "place"],
  ["draw", "Draw", "draw"],
  ["optional", "Optional", "optional"],
];
export const MOVE_KEYS = { r: "turn", f: "flip", t: "tip" };

export class Toolbar {
  #hand;
  #tools;
  #hide = button("Hide solution", () => commit(changed(current(), {})), { kind: "quiet small" });
  #lift = button("Lift all", liftAll, { kind: "quiet small" });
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
    this.element = el("div", { class: "toolbar" }, this.#tools, this.#holding, this.#hide, this.#lift);
  }

  show(draft, tool) {
    const { form, name } = this.#hand;
    this.#tools.show(tool);
    this.#tools.hidden = name !== null;
    this.#holding.hidden = name === null;
    this.#hide.hidden = name !== null || !foundOf(draft);
    fill(this.#hide.lastChild, draft.best_cover ? "Hide cover" : "Hide solution");
    this.#lift.hidden = name !== null || Boolean(foundOf(draft)) || !draft.fixed?.length;
    fill(this.#picture, form && thumbnail(form.picture, 2));
    for (const [how, made] of this.#moves) made.hidden = form?.after[how] === undefined;
  }
}
