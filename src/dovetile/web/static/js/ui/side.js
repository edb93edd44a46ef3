// The panel beside each stage: the document's title, the view's own controls, and the desk.

import { el } from "../dom.js";
import { store } from "../store.js";
import { Desk } from "./desk.js";
import { followTyping } from "./typing.js";

export class Side {
  desk = new Desk();

  constructor(tab) {
    const attributes = {
      class: "title",
      "aria-label": "Title",
      placeholder: "Untitled",
      spellcheck: "false",
    };
    this.title = el("input", attributes);
    this.showTitle = followTyping(this.title, (title, gesture) =>
      store.edit(tab, { ...store.documents[tab], title: title.trim() }, gesture),
    );
  }

  /** The buttons that ask, with the desk that answers. On a phone they stay in sight. */
  dock(questions) {
    return el("div", { class: "dock" }, questions, this.desk.element);
  }

  around(...children) {
    return el("div", { class: "side" }, this.title, children);
  }
}
