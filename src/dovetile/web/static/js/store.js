// The page's state: the tab on show and a document for each tab, with undo and redo.
// Documents are plain data and never change; an edit puts a new one in the old one's place.

const MOST_STEPS = 500;

class Store {
  tab = "pack";
  documents = {};
  #past = [];
  #future = [];
  #gesture = null;
  #listeners = [];

  listen(listener) {
    this.#listeners.push(listener);
  }

  show(tab) {
    this.tab = tab;
    this.#tell();
  }

  /** Edits in a row that give the same `gesture`, such as the cells of one stroke, are undone together. */
  edit(tab, document, gesture = null) {
    if (this.documents[tab] && (gesture === null || gesture !== this.#gesture)) {
      this.#past.push({ tab, document: this.documents[tab] });
      this.#past.splice(0, this.#past.length - MOST_STEPS);
      this.#future = [];
    }
    this.#gesture = gesture;
    this.amend(tab, document);
  }

  /** A change that is not worth a step of undo. */
  amend(tab, document) {
    this.documents = { ...this.documents, [tab]: document };
    this.#tell();
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  #travel(from, to) {
    if (!from.length) return;
    const { tab, document } = from.pop();
    to.push({ tab, document: this.documents[tab] });
    this.#gesture = null;
    this.tab = tab;
    this.amend(tab, document);
  }

  #tell() {
    for (const listener of this.#listeners) listener();
  }
}

export const store = new Store();
