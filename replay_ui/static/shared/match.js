// @ts-nocheck
/** The frames that the server made, indexed for stepping. Nothing here knows a rule. */

import { findFrames } from "./searching.js";
import { fill } from "./text.js";

const JUMPS = ["window", "death", "finding", "question", "dispute", "reading"];

/** Whether a frame's place is at or before an address. A bare step takes in all of its facts. */
function reached(place, address) {
  const wanted = address.length === 1 ? [address[0], Infinity] : address;
  const differs = [0, 1, 2].map((at) => (place[at] ?? 0) - (wanted[at] ?? 0)).find(Boolean);
  return !(differs > 0);
}

export class Match {
  constructor(data) {
    Object.assign(this, data);
    this.last = this.frames.length - 1;
    let board = {};
    this.boards = this.frames.map((frame) => {
      board = { ...board, ...frame.changes };
      for (const key in frame.changes) if (frame.changes[key] === null) delete board[key];
      return board;
    });
    this.steps = [];
    this.stepOf = this.frames.map((frame, index) => {
      if (this.steps.at(-1)?.seq !== frame.at[0])
        this.steps.push({ seq: frame.at[0], first: index, number: this.steps.length });
      this.steps.at(-1).last = index;
      return this.steps.at(-1);
    });
    for (const step of this.steps) {
      const kinds = this.frames.slice(step.first, step.last + 1).map((frame) => frame.kind);
      // A response first closes its window, but it is the response that names the move.
      // So does a play for which the phase advanced, whatever PASIVO that started or stopped.
      const move = kinds.indexOf("move");
      const leads =
        move > 0 &&
        kinds
          .slice(0, move)
          .every((kind, at) => (kind === "window" ? !at && move === 1 : ["detail", "effect"].includes(kind)));
      const lead = leads ? move : kinds.findIndex((kind) => kind !== "detail");
      step.lead = step.first + Math.max(0, lead);
    }
    this.stops = this.#stops();
  }

  #stops() {
    const whereChanges = (key) =>
      this.indexes((_, i) => i > 0 && key(this.boards[i].moment) !== key(this.boards[i - 1].moment));
    const withEnds = (indexes) => [...new Set([0, ...indexes, this.last])];
    const endOfStep = (index) => this.stepOf[index].last;
    const stops = {
      fact: this.indexes(() => true),
      move: withEnds(this.steps.map((step) => step.last)),
      phase: withEnds(whereChanges((now) => `${now.asalto} ${now.turn} ${now.phase}`)),
      turn: withEnds(this.indexes((frame) => frame.kind === "turn").map(endOfStep)),
      asalto: withEnds(whereChanges((now) => now.asalto).map(endOfStep)),
    };
    for (const kind of JUMPS) stops[kind] = this.indexes((frame) => frame.kind === kind);
    return stops;
  }

  indexes(test) {
    return this.frames.flatMap((frame, index) => (test(frame, index) ? [index] : []));
  }

  word(key, values = {}) {
    return fill(this.words[key], values);
  }

  cardName(id) {
    return this.cards[id][0];
  }

  /** A frame's address in a link: a whole move's entry, or a fact's entry and place. */
  address(index) {
    return index === this.stepOf[index].last ? String(this.stepOf[index].seq) : this.frames[index].at.join(".");
  }

  #place(address) {
    if (!/^\d+(\.\d+)*$/.test(address ?? "")) return null;
    const [seq, ...within] = address.split(".").map(Number);
    return [this.moved?.[seq] ?? seq, ...within];
  }

  /** Why the step at an address is not here, if it is not: it is "hidden" by the delay, or "missing". */
  lacks(address) {
    const seq = this.#place(address)?.[0];
    if (seq === undefined || this.steps.some((step) => step.seq === seq)) return null;
    return this.behind && seq > this.steps.at(-1).seq ? "hidden" : "missing";
  }

  /** The frame at an address, or the last before it. */
  find(address) {
    const wanted = this.#place(address);
    if (!wanted) return this.#opening();
    return Math.max(
      0,
      this.frames.findLastIndex((frame) => reached(frame.at, wanted)),
    );
  }

  /** Where a link with no step opens: at the dispute that is open, or where play is, or at its start. */
  #opening() {
    const disputed = this.frames.findLastIndex((frame) => frame.open);
    if (disputed >= 0) return disputed;
    if (this.live) return this.last;
    return this.boards[0].moment.asalto ? 0 : (this.stops.asalto[1] ?? 0);
  }

  /** What has changed since the step began: the cards spoken of, and the sum added to each number. */
  changesAt(index) {
    const frames = this.frames.slice(this.stepOf[index].first, index + 1);
    const sums = {};
    for (const [key, amount, restart] of frames.flatMap((frame) => frame.ledger ?? [])) {
      sums[key] = restart ? 0 : (sums[key] ?? 0) + amount;
    }
    // The first frame lays the whole board out.
    const keys = frames.flatMap((frame) => (frame === this.frames[0] ? [] : Object.keys(frame.changes ?? {})));
    return {
      sums: index ? sums : {},
      keys: new Set([...keys, ...frames.flatMap((frame) => frame.cards ?? []).map(String)]),
    };
  }

  /** Every line that made a number what it is at this frame, oldest first. */
  ledger(key, index) {
    const lines = [];
    for (let at = index; at >= 0; at--) {
      for (const [itsKey, amount, restart] of [...(this.frames[at].ledger ?? [])].reverse()) {
        if (itsKey !== key) continue;
        lines.unshift({ index: at, amount, restart });
        if (restart) return lines;
      }
      if (this.frames[at].kind === "asalto") break;
    }
    return lines;
  }

  /** The latest step that began with nothing pending, from which the server can tell the rest by itself. */
  lastQuietStep() {
    const isQuiet = ({ chain, agresion, wait }) => !chain.length && !wait && (!agresion || agresion.stage === "result");
    return this.steps.findLast(({ first }) => !first || isQuiet(this.boards[first - 1]));
  }

  /**
   * The data of this match up to a step, and of `rest` from there. The first frame of `rest` lays out a whole board.
   */
  joinedAt({ first }, rest) {
    const [before, [head, ...others]] = [this.boards[first - 1], rest.frames];
    const gone = Object.keys(before).map((key) => [key, null]);
    const all = Object.entries({ ...Object.fromEntries(gone), ...head.changes });
    const changes = Object.fromEntries(
      all.filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key])),
    );
    return {
      ...rest,
      frames: [...this.frames.slice(0, first), { ...head, changes }, ...others],
      printed: { ...this.printed, ...rest.printed },
      rules: { ...this.rules, ...rest.rules },
    };
  }

  search(text) {
    return findFrames(this, text);
  }
}
