// A modal dialog, which leaves the page when it closes.

import { el } from "../dom.js";
import { iconButton } from "./controls.js";

const isFocusLost = () =>
  document.activeElement === document.body || !document.activeElement.checkVisibility();

export function openDialog(title, content, { actions = [], wide = false } = {}) {
  const opener = document.activeElement;
  const onclose = () => {
    dialog.remove();
    // The browser gives the focus back only to what is still there, and not after a press outside.
    for (const next of [opener, document.querySelector("[role=tab][aria-selected=true]")])
      if (isFocusLost()) next?.focus({ preventScroll: true });
  };
  const close = iconButton("Close", "close", () => dialog.close());
  const dialog = el(
    "dialog",
    { class: wide ? "wide" : null, "aria-label": title, closedby: "any", onclose },
    el("header", {}, el("h2", {}, title), close),
    el("div", { class: "content" }, content),
    actions.length > 0 && el("footer", {}, actions),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
