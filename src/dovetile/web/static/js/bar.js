// The bar across the top: the tabs, and the commands that all of them share.

import { copyLink } from "./address.js";
import { el, set } from "./dom.js";
import { showHelp } from "./help.js";
import { chooseFile } from "./opening.js";
import { store } from "./store.js";
import { switchTheme } from "./theme.js";
import { button, iconButton } from "./ui/controls.js";
import { icon } from "./ui/icons.js";
import { capitalised } from "./words.js";

export function makeBar(header, views) {
  const undo = iconButton("Undo", "undo", () => store.undo());
  const redo = iconButton("Redo", "redo", () => store.redo());
  const command = (label, name, act) => button(label, act, { icon: name, kind: "quiet shrinks" });
  header.append(
    tabList(Object.keys(views)),
    el(
      "div",
      { class: "commands" },
      el("div", { class: "cluster" }, undo, redo),
      command("Examples", "examples", () => views[store.tab].showExamples()),
      command("Open", "open", chooseFile),
      command("Download", "download", () => views[store.tab].showDownloads()),
      el(
        "div",
        { class: "cluster" },
        iconButton("Copy link", "link", copyLink),
        iconButton("Light or dark", "theme", switchTheme),
        iconButton("Help", "help", showHelp),
      ),
    ),
  );
  const update = () => {
    undo.disabled = store.past.length === 0;
    redo.disabled = store.future.length === 0;
  };
  store.listen(update);
  update();
}

function tabList(names) {
  const tabs = names.map((name) =>
    el(
      "button",
      { role: "tab", id: `${name}-tab`, "aria-controls": `${name}-view`, onclick: () => store.show(name) },
      icon(name),
      capitalised(name),
    ),
  );
  const onkeydown = (event) => {
    const step = { ArrowRight: 1, ArrowLeft: names.length - 1 }[event.key];
    if (!step) return;
    const next = (names.indexOf(store.tab) + step) % names.length;
    store.show(names[next]);
    tabs[next].focus();
  };
  const update = () => {
    for (const [n, tab] of tabs.entries()) {
      const chosen = names[n] === store.tab;
      set(tab, { "aria-selected": String(chosen), tabindex: chosen ? 0 : -1 });
    }
  };
  store.listen(update);
  update();
  return el("div", { class: "tabs", role: "tablist", "aria-label": "Kind of puzzle", onkeydown }, tabs);
}
