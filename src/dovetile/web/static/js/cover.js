// An exact cover file has no picture, so a dialog solves and counts it in words.

import { el } from "./dom.js";
import { button } from "./ui/controls.js";
import { Desk } from "./ui/desk.js";
import { openDialog } from "./ui/dialog.js";
import { counted } from "./words.js";

export function showCover(found, upload) {
  const desk = new Desk();
  const solve = async () => {
    const answer = await desk.search("Solving", "cover/solve", upload);
    if (!answer) return;
    if (!answer.options)
      return desk.say({ tone: "bad", title: "Impossible", text: "A complete search found none." });
    const extra = el("ol", { class: "options" }, answer.options.map(optionLine));
    desk.say({ tone: "good", title: "Solved", text: "These options, numbered from 0, cover it.", extra });
  };
  const count = async () => {
    const answer = await desk.search("Counting", "cover/count", upload);
    if (answer) desk.say({ tone: "good", title: counted(answer.total, "solution") });
  };
  const size = `An exact cover problem with ${counted(found.items, "item")} and ${counted(found.options, "option")}.`;
  const actions = [button("Solve", solve, { kind: "primary" }), button("Count", count)];
  const dialog = openDialog(upload.name, [el("p", {}, size), desk.element], { actions });
  dialog.addEventListener("close", () => desk.clear());
}

function optionLine([number, items]) {
  const words = items.map(([item, colour]) => (colour === null ? item : `${item}:${colour}`));
  return el("li", { value: number }, words.join(" "));
}
