// @ts-nocheck
/** What a tap opens: a card, a zone, a window, or the ledger behind a number. */

import { drift, STATS, states } from "../shared/board/card.js";
import { cardText, definitions, printedStats } from "../shared/board/card-text.js";
import { lastingList, lastingOn } from "../shared/board/notices.js";
import { atWork, doubtMark, numberMark, numberNote, unreadMark } from "../shared/board/unread.js";
import { button, el, setChildren, signed } from "../shared/dom.js";
import { updateChildren } from "../shared/update.js";
import { closingChip, ruleLink, stepLink, whenOf } from "./frame-lines.js";

export class Sheets {
  constructor(dialog, viewer) {
    this.dialog = dialog;
    this.viewer = viewer;
  }

  get match() {
    return this.viewer.match;
  }

  get board() {
    return this.match.boards[this.viewer.index];
  }

  /** Draws the open sheet from the match as it now is, or closes it if its subject has gone. */
  refresh() {
    if (!this.dialog.open || !this.again) return;
    this.isStale = true;
    this.again();
    if (this.isStale) this.dialog.close();
    this.isStale = false;
  }

  /** `again` shows the same sheet anew, if its subject is still there. One that cannot change needs none. */
  #show(again, title, ...content) {
    const root = this.dialog.querySelector(".sheet-content");
    this.again = again;
    this.dialog.querySelector("h2").textContent = title;
    if (this.isStale) {
      this.isStale = false;
      return updateChildren(root, ...content);
    }
    this.viewer.pause();
    setChildren(root, content);
    if (!this.dialog.open) this.dialog.showModal();
    else (this.dialog.querySelector('[aria-pressed="true"]') ?? this.dialog.querySelector("button")).focus();
  }

  #ledger(key) {
    const { match, viewer } = this;
    const lines = match.ledger(key, viewer.index);
    const sum = lines.reduce((total, line) => total + line.amount, 0);
    const floored = sum < 0 && STATS.includes(key.split(".")[1]);
    const now = atWork(match, this.board);
    // A number starts from the print or from the rules, whatever else is in play.
    const doubts = lines.map(({ index, restart }) => (restart ? [] : atWork(match, match.boards[index])));
    const rows = lines.map(({ index, amount, restart }, at) =>
      el(
        "li",
        { class: "line" },
        el(
          "b",
          { class: "amount" },
          restart || !amount ? amount : signed(amount),
          doubts[at].length > 0 && doubtMark(match.word("unread.at_work", { names: doubts[at].join(", ") }), true),
        ),
        stepLink(viewer, index, restart ? match.word(`ledger.${restart}`) : match.frames[index].text),
        el("small", { class: "when" }, whenOf(match, index)),
        ruleLink(match, match.frames[index]),
      ),
    );
    const total = el(
      "li",
      { class: "line total" },
      el("b", { class: "amount" }, floored ? 0 : sum, numberMark(match, now)),
      match.word(floored ? "ledger.floor" : "ledger.total"),
    );
    return [
      el("h3", {}, match.word("why_number")),
      el("ol", { class: "ledger" }, rows, total),
      numberNote(match, [...new Set([...now, ...doubts.flat()])]),
    ];
  }

  number(key) {
    const [player, what] = key.split(".");
    const { match } = this;
    const title = match.word("of", {
      what: match.word(what === "vida" ? "stat.vida" : `recurso.${what}`),
      name: match.names[player],
    });
    this.#show(() => this.number(key), title, this.#ledger(key));
  }

  #text(name) {
    return cardText(this.match, this.match.printed[name]);
  }

  #printedStats(name) {
    return printedStats(this.match, this.match.printed[name]);
  }

  printed(name) {
    this.#show(null, name, this.#text(name), this.#printedStats(name));
  }

  /** What the board's button at `place` has to say. */
  notes(title, content, place) {
    this.#show(place && (() => document.querySelector(`[data-place="${place}"]`)?.click()), title, ...content);
  }

  #numbers(id, chosen) {
    const { match } = this;
    const card = this.board[id];
    const printed = match.printed[match.cardName(id)];
    const buttons = [...STATS, "damage", ...(card.contadores ? ["contadores"] : [])].map((stat) =>
      button(
        "number",
        () => this.card(id, stat),
        { "aria-pressed": String(stat === chosen), disabled: card[stat] === null },
        el("b", {}, card[stat] ?? "–", card[stat] !== null && numberMark(match, atWork(match, this.board))),
        el("small", {}, match.word(`stat.${stat}`)),
        STATS.includes(stat) &&
          drift(card, printed, stat) !== 0 &&
          el("small", {}, match.word("printed", { number: printed[stat] ?? 0 })),
      ),
    );
    return [
      el(
        "p",
        { class: "tags" },
        states(match, card, id).map((state) => el("span", { class: "tag" }, state)),
      ),
      el("div", { class: "numbers" }, buttons),
      ...(chosen && typeof card[chosen] === "number" ? this.#ledger(`${id}.${chosen}`) : []),
      card.joined.length > 0 && el("h3", {}, match.word("joined_cards")),
      card.joined.length > 0 && this.#cardList(card.joined.map(([joined]) => joined)),
    ];
  }

  card(id, stat) {
    const { match } = this;
    const [name, owner] = match.cards[id];
    const lasting = lastingOn(this.board, id);
    this.#show(
      () => this.match.cards[id]?.[0] === name && this.card(id, stat),
      match.word("of", { what: name, name: match.names[owner] }),
      this.#text(name),
      lasting.length > 0 && [el("h3", {}, match.word("in_force")), lastingList(lasting)],
      this.board[id] ? this.#numbers(id, stat) : this.#printedStats(name),
      button("action", () => this.viewer.follow(id), {}, match.word("follow")),
    );
  }

  /** Buttons that open cards, given by id if they have been shown and else by name. */
  #cardList(cards) {
    const held = (name, open) => button("held", open, {}, unreadMark(this.match, name), name);
    const item = (card) =>
      typeof card === "number"
        ? held(this.match.cardName(card), () => this.card(card))
        : held(card, () => this.printed(card));
    return el("div", { class: "card-list" }, cards.map(item));
  }

  zone(player, zone) {
    const { match } = this;
    const held = this.board[`${player}.${zone}`];
    const [size, known] = zone === "sepultura" ? [held.length, held] : held;
    const hidden =
      size === null
        ? match.word("unknown_size")
        : size > known.length && match.word("hidden_cards", { number: size - known.length });
    const note = size === 0 ? match.word("empty_zone") : hidden;
    this.#show(
      () => this.zone(player, zone),
      match.word("of", { what: match.word(`zone.${zone}`), name: match.names[player] }),
      this.#cardList(known),
      note && el("p", { class: "none" }, note),
    );
  }

  window(index) {
    const { match } = this;
    const { player, answers, closed, held, possible, unknown } = match.frames[index].window;
    this.#show(
      () => this.match.frames[index]?.window?.answers === answers && this.window(index),
      match.word("window_of", { name: match.names[player] }),
      definitions([
        [match.word("window_answers"), answers],
        [
          match.word("window_how"),
          [
            closingChip(match, closed),
            " ",
            match.word(`closed_means.${closed}`),
            " ",
            ruleLink(match, match.frames[index]),
          ],
        ],
        [match.word("held"), held && (held.length ? this.#cardList(held) : match.word("no_responses"))],
        [match.word("possible"), unknown && (possible.length ? this.#cardList(possible) : match.word("none_possible"))],
      ]),
    );
  }
}
