// A passing message at the foot of the page.

import { Refusal } from "../api.js";
import { el } from "../dom.js";
import { iconButton } from "./controls.js";
import { icon } from "./icons.js";

const LINGER_MS = 5000;

let current = null;

/** A warning stays until it is dismissed, or until the user goes on with something else. */
export function toast(text, tone = "plain") {
  current?.remove();
  const gone = () => note.remove();
  const attributes = { class: `toast ${tone}`, role: "alert", popover: "manual" };
  const note = el("div", attributes, icon(tone), el("p", {}, text), iconButton("Dismiss", "close", gone));
  current = note;
  (document.querySelector("dialog[open]") ?? document.body).append(note);
  note.showPopover();
  if (tone === "plain") setTimeout(gone, LINGER_MS);
}

/** Shows a refusal. Any other error is a fault of the page, and goes on to the console. */
export function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  toast(`${error.message}.`, "warn");
}

addEventListener("pointerdown", (event) => {
  if (!current?.contains(event.target)) current?.remove();
});
