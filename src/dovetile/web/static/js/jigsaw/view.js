// The Jigsaw tab: loose pieces, and their assembly.

import { call } from "../api.js";
import { el } from "../dom.js";
import { store } from "../store.js";
import { button, segments } from "../ui/controls.js";
import { figures } from "../ui/desk.js";
import { answerOffer, pictureOffers, showDownloads } from "../ui/downloads.js";
import { showGallery } from "../ui/gallery.js";
import { Side } from "../ui/side.js";
import { counted, sentence } from "../words.js";
import { change, current, newJigsaw } from "./document.js";
import { cutJigsaw, Setup } from "./setup.js";
import { Table } from "./table.js";

const LOOKS = [
  ["tabs", "Tabs"],
  ["labels", "Labels"],
];
const WAYS = [
  [0, "One way"],
  [1, "Another"],
];
const OFFERS = [
  { title: "Puzzle", about: "The pieces as text", endings: [".txt"] },
  ...pictureOffers(),
  {
    title: "Picture to cut along",
    about: "Each edge as one line",
    endings: [".svg", ".png"],
    style: "cutting",
  },
  answerOffer(),
];

export class JigsawView {
  side = new Side("jigsaw");
  #table = new Table();
  #setup = new Setup();
  #look = segments("Look", LOOKS, (look) => change({ look, assembled: current().assembled }));
  #way = segments("Assembly", WAYS, (way) => this.#showWay(way, false));
  #answer = null;

  constructor() {
    const toolbar = el("div", { class: "toolbar" }, this.#look, this.#way);
    const stage = el("div", { class: "stage" }, toolbar, this.#table.scene, this.#table.foot);
    const questions = el(
      "div",
      { class: "questions pair" },
      button("Assemble", () => this.solve(), { icon: "solve", kind: "primary large" }),
      button("Take apart", () => change({}), { icon: "examples" }),
      button("Count", () => this.#count(), { icon: "count" }),
    );
    const side = this.side.around(this.side.dock(questions), this.#setup.sections);
    this.element = el("div", { class: "view" }, el("div", { class: "bench" }, stage), side);
  }

  firstDocument() {
    return cutJigsaw("6x4", 1);
  }

  async show(jigsaw) {
    const { desk } = this.side;
    desk.clear();
    this.#setup.show(jigsaw);
    this.#look.show(jigsaw.look);
    this.#way.hidden = true;
    this.#table.fade();
    const loose = await desk.search("Reading the pieces", "jigsaw/view", jigsaw);
    if (!loose) return;
    this.#table.showLoose(loose.picture);
    const text = loose.picture
      ? "Press Assemble to see them go together."
      : "Too many to draw, but not to assemble.";
    desk.say({ tone: "plain", title: counted(loose.pieces, "loose piece"), text });
    const answer = jigsaw.assembled && (await desk.search("Assembling", "jigsaw/solve", jigsaw));
    if (!answer) return;
    this.#answer = answer;
    this.#way.hidden = answer.pictures.length < 2;
    desk.say(verdictOf(answer, jigsaw));
    if (answer.pictures.length) this.#showWay(0, true);
  }

  #showWay(way, perform) {
    const { rows, other, partial, pictures } = this.#answer;
    const board = [rows ?? partial.rows, other][way];
    this.#way.show(way);
    this.#table.showAssembled(
      { ...pictures[way], board: [0, 0, board[0].length, board.length] },
      board,
      perform,
    );
  }

  solve() {
    if (current().assembled) this.show(current());
    else change({ assembled: true });
  }

  async #count() {
    const { desk } = this.side;
    const counts = await desk.search("Counting", "jigsaw/count", current());
    if (!counts) return;
    const extra = figures([["Up to rotation", counts.up_to_rotation]]);
    desk.say({ tone: counts.total === "0" ? "bad" : "good", title: counted(counts.total, "layout"), extra });
  }

  showExamples() {
    const listing = call("jigsaw/examples").then(({ examples }) => examples);
    showGallery(listing, ({ title, text, look }) =>
      store.edit("jigsaw", { ...newJigsaw(title, text), look }),
    );
  }

  showDownloads() {
    showDownloads("jigsaw/file", current(), current().title || "jigsaw", OFFERS);
  }
}

function verdictOf({ status, rows, message }, { first }) {
  if (status === "ambiguous") {
    return {
      tone: "warn",
      title: "More than one way",
      text: "The pieces go together in at least these two ways.",
    };
  }
  if (status !== "solved") {
    return { tone: "bad", title: status === "stopped" ? "Stopped" : "Impossible", text: sentence(message) };
  }
  const proof = first ? "There may be other ways." : "A complete search found no other way.";
  return { tone: "good", title: `Assembled, ${rows[0].length} by ${rows.length}`, text: proof };
}
