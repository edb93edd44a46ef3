// The keys that work all over the page. help.js lists them.

import { isTyping } from "./dom.js";
import { showHelp } from "./help.js";
import { chooseFile } from "./opening.js";
import { store } from "./store.js";

export function listenForKeys(views) {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.altKey || document.querySelector("dialog[open]")) return;
    const act = store.documents[store.tab] && actionOf(event, views[store.tab]);
    if (!act) return;
    event.preventDefault();
    act();
  });
}

function actionOf(event, view) {
  const key = event.key?.toLowerCase();
  const typing = isTyping(event);
  if (event.ctrlKey || event.metaKey) {
    const always = { enter: () => view.solve(), o: chooseFile, s: () => view.showDownloads() };
    const history = { z: () => (event.shiftKey ? store.redo() : store.undo()), y: () => store.redo() };
    return always[key] ?? (typing ? null : history[key]);
  }
  if (key === "escape" && view.side.desk.busy) return () => view.side.desk.cancel();
  if (typing) return null;
  return key === "?" ? showHelp : view.actionOf?.(key);
}
