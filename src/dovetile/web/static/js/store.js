// The page's state: the tab on show and a document for each tab, with undo and redo.
// Documents are plain data and never change; an edit puts a new one in the old one's place.
// A step of undo is `{tab, documents}`: the tab to show, and the documents to put back (null: none was there).

const MOST_STEPS = 500;

class Store {
  tab = "pack";
  documents = {};
  past = [];
  future = [];
  /** How many times a whole new puzzle has taken another's place. */
  openings = 0;
  #gesture = null;
  #listeners = [];

  listen(listener) {
    this.#listeners.push(listener);
  }

  show(tab) {
    this.#put(tab, {});
  }

  /** Edits in a row that give the same `gesture`, such as the cells of one stroke, are undone together. */
  edit(tab, document, gesture = null) {
    if (gesture === null || gesture !== this.#gesture) this.#record(tab, [tab]);
    this.#gesture = gesture;
    this.amend(tab, document);
  }

  /** A change that is not worth a step of undo. */
  amend(tab, document) {
    this.#put(this.tab, { [tab]: document });
  }

  /** Shows a new puzzle, from which the browser's Back returns to the one before. */
  open(tab, document) {
    this.openings++;
    this.#replace(tab, { [tab]: document });
  }

  /** Takes the documents of a link, or of another entry in the browser's history, as one step. */
  adopt({ tab, documents }) {
    const differs = ([name, document]) => JSON.stringify(document) !== JSON.stringify(this.documents[name]);
    this.#replace(tab, Object.fromEntries(Object.entries(documents).filter(differs)));
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  #replace(tab, documents) {
    this.#record(this.tab, Object.keys(documents));
    this.#gesture = null;
    this.#put(tab, documents);
  }

  #record(tab, names) {
    if (!names.some((name) => this.documents[name])) return;
    this.past.push(this.#stepBack(tab, names));
    this.past.splice(0, this.past.length - MOST_STEPS);
    this.future = [];
  }

  /** The step that leads back to these documents as they are now. It shows a tab that it changes. */
  #stepBack(tab, names) {
    const documents = Object.fromEntries(names.map((name) => [name, this.documents[name] ?? null]));
    return { tab: names.includes(tab) ? tab : names[0], documents };
  }

  #travel(from, to) {
    if (!from.length) return;
    const { tab, documents } = from.pop();
    to.push(this.#stepBack(this.tab, Object.keys(documents)));
    this.#gesture = null;
    this.#put(tab, documents);
  }

  #put(tab, documents) {
    const all = Object.entries({ ...this.documents, ...documents });
    this.tab = tab;
    this.documents = Object.fromEntries(all.filter(([, document]) => document));
    for (const listener of this.#listeners) listener();
  }
}

export const store = new Store();
