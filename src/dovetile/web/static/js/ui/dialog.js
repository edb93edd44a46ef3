// A modal dialog, which leaves the page when it closes.

import { el } from "../dom.js";
import { iconButton } from "./controls.js";

export function openDialog(title, content, { actions = [], wide = false } = {}) {
  const close = iconButton("Close", "close", () => dialog.close());
  const dialog = el(
    "dialog",
    { class: wide ? "wide" : null, "aria-label": title, closedby: "any", onclose: () => dialog.remove() },
    el("header", {}, el("h2", {}, title), close),
    el("div", { class: "content" }, content),
    actions.length > 0 && el("footer", {}, actions),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
