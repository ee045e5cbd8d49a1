// @ts-nocheck
/** Asking for what fills the blanks of a line, one choice at a time: a card, a target, a number or an option. */

import { signed } from "../../shared/dom.js";
import { fill } from "../../shared/text.js";
import { OPPONENT, PLAYERS, page, say, zoneOf } from "../page.js";
import { cardNamed, pickCard, quote } from "./picker.js";
import { choose, form } from "./sheet.js";
import { controllerOf, ordinalOf, standing } from "./views.js";

// The words that bring in each part of an announcement.
const LEADS = { naming: " nombrando ", chosen: " sobre ", area: " en " };
const USUAL_CHANGES = [1, 2, 3, 4, 5, 6, -1, -2, -3, -4, -5, -6];

async function typedNumber(title, label, least) {
  const field = { name: "number", label, type: "number", required: true, min: least, max: 999999, wide: true };
  return Number((await form(title, [field])).number);
}

async function tappedNumber(desk, question, numbers, labelOf = String) {
  const keys = numbers.map((number) => ({ label: labelOf(number), value: { number }, className: "number-key" }));
  return (await desk.ask({ ...question, choices: [...keys, { label: say("another"), value: {} }] })).number;
}

export async function askNumber(desk, title, detail, first = 1, count = 9, least = 0) {
  const numbers = Array.from({ length: count }, (_, index) => Math.max(first, least) + index);
  return (await tappedNumber(desk, { title, detail }, numbers)) ?? typedNumber(title, detail, least);
}

/** One line being put together, for `player`, on a `view` of the board. */
export class Blanks {
  /** `likely` gives a player's usual names. `cause` is the card whose effect the line is: { name, id }. */
  constructor(desk, { player, title, view, likely = () => [], cause }) {
    Object.assign(this, { desk, player, title, view, likely, cause });
    // The names and the ids of the cards answered so far, and the player last answered.
    Object.assign(this, { names: [], ids: [], whose: player });
  }

  /** How a line names a card. `usual` is whose card the name would mean if it did not say. */
  reference(id, usual) {
    const { match, board } = this.view();
    const [name, owner] = [match.cardName(id), controllerOf({ match, board }, id)];
    const { zone, nth, name: quoted } = match.references[id] ?? { name: quote(name) };
    const buried = board[`${owner}.sepultura`].filter((other) => match.cardName(other) === name);
    const place = buried.includes(id)
      ? buried.indexOf(id) + (buried.length > 1)
      : zone
        ? nth
        : ordinalOf({ match, board }, id);
    const isShared = zone || standing(board, OPPONENT[owner]).some((other) => match.cardName(other) === name);
    const whose = (usual ? owner !== usual : isShared) && `de ${owner}`;
    this.names.push(name);
    this.ids.push(id);
    return [quoted, whose, zone, place && `(${place})`].filter(Boolean).join(" ");
  }

  named(name) {
    this.names.push(name);
    return cardNamed(this.desk, name).quoted;
  }

  /** How a line names a card in a hidden zone. One of the Mano that belongs in the Mazo Intangible is there instead. */
  namedIn(name, owner, zone) {
    const where = zone === "mano" ? cardNamed(this.desk, name).home : this.desk.cards.zones[zone];
    return `${this.named(name)} de ${owner} ${where}`;
  }

  /** What a tap on the board would answer, as the parts of a question. Each answer is a function giving the text. */
  onBoard({ kind, own }, isTargetLoose = true) {
    const { board } = this.view();
    const opponent = OPPONENT[this.player];
    if (kind !== "target") return { card: (id) => () => this.reference(id, own && this.player) };
    const marks = Object.fromEntries([...standing(board, opponent), `${opponent}.vida`].map((key) => [key, "offered"]));
    const fits = (id) => isTargetLoose || standing(this.view().board, opponent).includes(id);
    return {
      marks,
      card: (id) => fits(id) && (() => this.reference(id, opponent)),
      player: (player) => (isTargetLoose || player === opponent) && (() => player),
    };
  }

  /** Asks on the desk. What has been answered stays marked, so that a slip is seen before it is recorded. */
  #ask(question) {
    const chosen = Object.fromEntries(this.ids.map((id) => [id, "selected"]));
    return this.desk.ask({ title: this.title, view: this.view, ...question, marks: { ...question.marks, ...chosen } });
  }

  /** Asks for a card by name. `ends` are choices that give no card, each with the `value` to answer instead. */
  async #byName(owner, zone, title, ends = []) {
    const name = await pickCard(this.desk, title, this.likely(owner), ends);
    if (name.end) return name;
    return zone ? this.namedIn(name, owner, zone) : this.named(name);
  }

  async #buried(owner, { offered }, ends = []) {
    const { match, board } = this.view();
    const left = board[`${owner}.sepultura`].filter((id) => !this.ids.includes(id) && offered?.includes(id) !== false);
    const choices = left.map((id) => ({ label: match.cardName(id), value: id })).reverse();
    const byName = !page.hasSeats && { label: say("by_name"), value: 0 };
    const id = await choose(zoneOf("sepultura", owner), [...choices, byName, ...ends]);
    if (id.end) return id;
    return id ? this.reference(id) : this.#byName(owner, "sepultura", this.title);
  }

  /** The zones of either player that a card may be taken from, the line's player's first. */
  #elsewhere(ask) {
    const isSeen = (zone, owner) => !page.hasSeats || zone === "sepultura" || owner === this.player;
    const from = (zone, owner) => () =>
      zone === "sepultura" ? this.#buried(owner, ask) : this.#byName(owner, zone, zoneOf(zone, owner));
    return [this.player, OPPONENT[this.player]].flatMap((owner) =>
      ask.zones
        .filter((zone) => zone !== "standing" && isSeen(zone, owner))
        .map((zone) => ({ label: zoneOf(zone, owner), value: from(zone, owner) })),
    );
  }

  async #card(ask, ends = []) {
    const { zone, zones, label, offered = [], whose = this.player } = ask;
    if (zone === "sepultura") return this.#buried(whose, ask, ends);
    if (zone && zone !== "standing") return this.#byName(whose, null, `${this.title}: ${label}`, ends);
    const byName = { label: say("by_name"), value: () => this.#byName(this.player, null, this.title) };
    const choices = [
      ...(zones ? this.#elsewhere(ask) : page.hasSeats ? [] : [byName]),
      ...ends.map((end) => ({ ...end, value: () => end.value })),
    ];
    if (!zone && ask.kind !== "target") return (await this.#ask({ detail: label, choices }))();
    const detail = label.includes("?") ? `${label} ${say("tap_it")}` : label;
    const { card, ...more } = this.onBoard(ask);
    const marks = Object.fromEntries(offered.map((id) => [id, "offered"]));
    const isTaken = (id) => ask.kind === "cards" && this.ids.includes(id);
    return (await this.#ask({ detail, choices, marks, ...more, card: (id) => !isTaken(id) && card(id) }))();
  }

  /**
   * From `least` to `most` cards, one at a time. `none` is what to write for no card. `unseen` is what to write for a
   * card that nobody has seen, or if it is empty, for all of them.
   */
  async #cards(ask) {
    const { least, most, none = "", unseen } = ask;
    const [texts, from] = [[], this.names.length];
    while (texts.length < (most ?? Infinity)) {
      const done = texts.length ? say("only_these", { names: this.names.slice(from).join(", ") }) : say("no_card");
      const ends = [
        texts.length >= least && { label: done, value: { end: "done" }, className: texts.length ? "primary" : "" },
        (unseen || (unseen === "" && !texts.length)) && { label: say("unseen"), value: { end: "unseen" } },
      ];
      const count = most > 1 ? ` ${say(least < most ? "up_to" : "nth_of", { number: texts.length + 1, most })}` : "";
      const text = await this.#card({ ...ask, label: ask.label + count }, ends.filter(Boolean));
      if (text.end === "done" || (text.end && !unseen)) break;
      texts.push(text.end ? unseen : text);
    }
    return texts.join(", ") || none;
  }

  /** Asks which options. Each has the asks of the whole text with it alone; some of their choices are `shared`. */
  async #options({ label, options, least = 1, most, shared: [before, after] }) {
    const taken = [];
    while (taken.length < Math.min(most, options.length)) {
      const left = options.filter((option) => !taken.includes(option));
      const done = taken.length >= least && { label: say("no_other_option"), value: null, className: "primary" };
      const choices = [done, ...left.map((option) => ({ label: option.label, value: option }))].filter(Boolean);
      const option = await this.#ask({ detail: taken.length ? say("another_option") : label, choices });
      if (!option) break;
      taken.push(option);
    }
    const inOrder = options.filter((option) => taken.includes(option));
    const of = (option, part) => option.asks.filter((ask) => ask.part === part);
    const cards = inOrder.flatMap((option, at) =>
      of(option, "chosen").slice(at && before, (at < taken.length - 1 && -after) || undefined),
    );
    const once = (part) => inOrder.flatMap((option) => of(option, part)).slice(0, 1);
    const asks = [...once("naming"), ...cards, ...once("area")];
    const numbers = inOrder.map((option) => options.indexOf(option) + 1).join(" y ");
    return this.#filled({ line: ` opción ${numbers}${asks.map((_, at) => `{${at}}`).join("")}`, asks });
  }

  /** A card, or one of the values that the cards have in a `column`. */
  async #name({ label, column }) {
    const title = `${this.title}: ${label}`;
    if (column === "nombre") return this.#byName(OPPONENT[this.player], null, title);
    const values = new Set(Object.values(this.desk.cards.byName).map((card) => card[column]));
    const choices = [...values].filter(Boolean).sort((one, other) => one.localeCompare(other));
    return choose(
      title,
      choices.map((value) => ({ label: value, value: quote(value) })),
    );
  }

  /** As many cards of one hidden zone as the scribe names. */
  async #pile({ zone, label }) {
    const { whose } = this;
    const names = [];
    for (;;) {
      const done = {
        label: say("only_these", { names: names.join(", ") }),
        value: { end: "done" },
        className: "primary",
      };
      const likely = [...new Set([...names, ...this.likely(whose)])];
      const name = await pickCard(this.desk, `${zoneOf(zone, whose)}: ${label}`, likely, names.length ? [done] : []);
      if (name.end) return names.map((each) => this.namedIn(each, whose, zone)).join(", ");
      names.push(name);
    }
  }

  async #player({ label, texts }) {
    const isOpen = (player) => !page.hasSeats || texts[0] || player === this.player;
    const choices = PLAYERS.filter(isOpen).map((player) => ({ label: page.names[player], value: player }));
    this.whose = choices.length > 1 ? await this.#ask({ detail: label, choices }) : this.player;
    return texts[this.whose === this.player ? 0 : 1];
  }

  async #number({ label, unit, keys = 9 }) {
    const desk = { ask: (question) => this.#ask(question) };
    const number = await askNumber(desk, this.title, label, 1, keys, 1);
    return unit ? `${number} ${unit[number === 1 ? 0 : 1]}` : String(number);
  }

  async #change({ label, texts }) {
    const desk = { ask: (question) => this.#ask(question) };
    const tapped = await tappedNumber(desk, { detail: label }, USUAL_CHANGES, signed);
    const number = tapped ?? (await typedNumber(this.title, label, -999999));
    return `${texts[number < 0 ? 1 : 0]} ${Math.abs(number)}`;
  }

  async #word({ label, before, known }) {
    const field = { name: "word", label, required: true, pattern: "\\s*\\p{L}+\\s*", maxlength: 40, wide: true };
    const typed = async () => before + (await form(this.title, [field])).word.trim().toLowerCase();
    const choices = [
      ...known.map((word) => ({ label: word, value: () => ` ${word}` })),
      { label: say("no_name"), value: () => "" },
      { label: say("another"), value: typed },
    ];
    return (await this.#ask({ detail: label, choices }))();
  }

  async #option({ label: detail, options }) {
    const { cause } = this;
    const choices = options.flatMap(([label, line, asks = []]) => [
      ...(asks[0]?.or_cause && cause?.id
        ? [{ label: say("while_it_stays", cause), value: () => fill(line, [this.reference(cause.id)]) }]
        : []),
      { label, value: () => this.#filled({ line, asks }) },
    ]);
    return (await this.#ask({ detail, choices }))();
  }

  #answer(ask) {
    const ways = {
      number: this.#number,
      change: this.#change,
      option: this.#option,
      player: this.#player,
      pile: this.#pile,
      word: this.#word,
      cards: this.#cards,
      options: this.#options,
      name: this.#name,
    };
    return (ways[ask.kind] ?? this.#card).call(this, ask);
  }

  async #filled({ line, asks = [] }, values = {}) {
    for (const [index, ask] of asks.entries()) values[index] ??= await this.#answer(ask);
    const first = asks.findIndex(({ part }, at) => part === "chosen" && values[at]);
    const lead = ({ part }, at) => (part === "chosen" && at > first ? ", " : (LEADS[part] ?? ""));
    return fill(line, { ...values, ...asks.map((ask, at) => values[at] && lead(ask, at) + values[at]) });
  }

  /** Asks for a way's blanks but those `given`, and gives its line. Afterwards `values` holds them all. */
  async line(way, given = {}) {
    this.values = { ...given };
    return `${this.player} ${await this.#filled(way, this.values)}`;
  }
}
