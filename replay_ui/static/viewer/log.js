// @ts-nocheck
/** The narrated log: one section per turn, filled when it opens, or a flat list while searching or following a card. */

import { el, icon, setChildren } from "../shared/dom.js";
import { drawLine, markReadings, whenOf } from "./frame-lines.js";

const MOST_RESULTS = 300;

export class Log {
  constructor(root, viewer) {
    this.root = root;
    this.viewer = viewer;
    this.turns = [];
    viewer.match.frames.forEach((frame, index) => {
      if (!index || frame.kind === "turn" || frame.kind === "asalto") this.turns.push({ first: index, lines: [] });
      else if (frame.kind !== "detail") this.turns.at(-1).lines.push(index);
    });
    for (const turn of this.turns) turn.node = this.#section(turn);
    this.showAll();
  }

  #section(turn) {
    const { match } = this.viewer;
    const frame = match.frames[turn.first];
    const board = match.boards[turn.lines.at(-1) ?? turn.first];
    const flags = ["finding", "question", "dispute"].filter((kind) =>
      turn.lines.some((index) => match.frames[index].kind === kind),
    );
    const summary = el(
      "summary",
      {},
      el("span", {}, frame.text),
      flags.map((kind) => el("span", { class: `flag is-${kind}` }, icon(kind), match.word(`flag.${kind}`))),
      frame.kind === "turn" && el("small", {}, `${board["A.vida"]} – ${board["B.vida"]}`),
    );
    const node = el(
      "details",
      { class: frame.kind === "turn" ? `turn player-${match.boards[turn.first].moment.active}` : "asalto" },
      summary,
    );
    node.addEventListener("toggle", () => this.#fill(turn));
    return node;
  }

  #fill(turn) {
    if (turn.node.children.length > 1) return;
    const note = this.viewer.match.frames[turn.first].note;
    const lines = [...(note ? [turn.first] : []), ...turn.lines];
    turn.node.append(
      el(
        "ol",
        {},
        lines.map((index) => drawLine(this.viewer, index)),
      ),
    );
  }

  showAll() {
    this.filtered = false;
    setChildren(
      this.root,
      this.turns.map((turn) => turn.node),
    );
  }

  showOnly(indexes) {
    const { match } = this.viewer;
    const extra = indexes.length - MOST_RESULTS;
    this.filtered = true;
    setChildren(
      this.root,
      el(
        "p",
        { class: "count", role: "status" },
        indexes.length ? match.word("results", { number: indexes.length }) : match.word("no_results"),
      ),
      el(
        "ol",
        {},
        indexes.slice(0, MOST_RESULTS).map((index) => drawLine(this.viewer, index, whenOf(match, index))),
      ),
      extra > 0 && el("p", { class: "count" }, match.word("more", { number: extra })),
    );
  }

  /** Where a reader has got to: the turns that they opened, and how far they scrolled. */
  get place() {
    const opened = this.turns.filter((turn) => turn.node.open && turn !== this.opened);
    return { opened: opened.map((turn) => turn.first), scrolled: this.root.scrollTop };
  }

  returnTo({ opened, scrolled }) {
    for (const turn of this.turns.filter(({ first }) => opened.includes(first))) {
      this.#fill(turn);
      turn.node.open = true;
    }
    this.root.scrollTop = scrolled;
  }

  markReadings() {
    // During a search the turns are off the page, and come back as they are.
    for (const node of [this.root, ...this.turns.map((turn) => turn.node)]) markReadings(node, this.viewer);
  }

  /** Marks the lines of the current step, and scrolls the log, never the page, to them. */
  mark(index) {
    const turn = this.turns.findLast((each) => each.first <= index);
    if (!this.filtered) {
      if (this.opened && this.opened !== turn) this.opened.node.open = false;
      this.#fill(turn);
      this.opened = turn;
      turn.node.open = true;
    }
    for (const line of this.root.querySelectorAll("[aria-current]")) line.removeAttribute("aria-current");
    let shown = this.filtered ? null : turn.node.firstChild;
    for (let at = this.viewer.match.stepOf[index].first; at <= index; at++) {
      const line = this.root.querySelector(`[data-frame="${at}"]`);
      line?.setAttribute("aria-current", "step");
      if (line && (this.filtered || at > turn.first)) shown = line;
    }
    if (!shown) return;
    const [box, line] = [this.root, shown].map((node) => node.getBoundingClientRect());
    if (line.top < box.top || line.bottom > box.bottom - 40) this.root.scrollTop += line.top - box.top - box.height / 3;
  }
}
