// Fields of text, which keep what is typed as it is typed.

import { el } from "../dom.js";
import { recall, remember } from "../session.js";
import { toast } from "./toast.js";

/**
 * Reports each keystroke as `onType(text, gesture)`; one spell of typing is one gesture, and so one step of undo.
 * `onType` may return what is wrong with the text, which is said only once the typing ends.
 * Returns the field's `show(value)`, which never rewrites text under the user's fingers.
 */
export function followTyping(input, onType) {
  let gesture = Symbol("typing");
  let shown = "";
  let typing = false;
  let fault = null;
  input.addEventListener("input", () => {
    typing = true;
    fault = onType(input.value, gesture);
    typing = false;
  });
  input.addEventListener("change", () => {
    gesture = Symbol("typing");
    if (!fault) return;
    toast(fault, "warn");
    input.value = shown;
    fault = null;
  });
  return (value) => {
    const text = String(value ?? "");
    if (!typing && text !== shown) input.value = text;
    shown = text;
  };
}

export function textField(label, onType, attributes = {}) {
  const input = el("input", { type: "text", autocomplete: "off", spellcheck: "false", ...attributes });
  const show = followTyping(input, (text, gesture) => onType?.(text.trim(), gesture));
  return Object.assign(el("label", { class: "field" }, el("span", {}, label), input), { input, show });
}

/** A row of fields, sent by its button or by Enter. No document holds them, so the session does. */
export function form(fields, label, onSubmit, ...more) {
  for (const [n, { input }] of fields.entries()) {
    input.value = recall(`${label}-${n}`) ?? input.value;
    input.addEventListener("input", () => remember(`${label}-${n}`, input.value));
  }
  const onsubmit = (event) => {
    event.preventDefault();
    onSubmit(...fields.map((field) => field.input.value.trim()));
  };
  return el("form", { class: "row", onsubmit }, fields, el("button", { class: "button" }, label), more);
}
