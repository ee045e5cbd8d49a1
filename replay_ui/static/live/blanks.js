/** Asking for what fills the blanks of a line: a card, a target, a number or an option. */

import { fill, OPPONENT, PLAYERS, page, say, term } from "./page.js";
import { cardNamed, pickCard, quote } from "./picker.js";
import { choose, form } from "./sheet.js";
import { ordinalOf, standing } from "./views.js";

export async function askNumber(desk, title, detail, first = 1, count = 9, least = 0) {
  const choices = Array.from({ length: count }, (_, index) => Math.max(first, least) + index).map((number) => ({
    label: String(number),
    value: { number },
    className: "number-key",
  }));
  const { number } = await desk.ask({ title, detail, choices: [...choices, { label: say("another"), value: {} }] });
  const field = { name: "number", label: detail, type: "number", required: true, min: least, max: 999999, wide: true };
  return number ?? Number((await form(title, [field])).number);
}

/** One line being put together, for `player`, on a `view` of the board. */
export class Blanks {
  /** `likely` gives a player's usual names. */
  constructor(desk, { player, title, view, likely = () => [] }) {
    Object.assign(this, { desk, player, title, view, likely });
    this.names = [];
  }

  /** `usual` is whose card the name would mean if it did not say. */
  reference(id, usual) {
    const { match, board } = this.view();
    const [name, owner] = match.cards[id];
    const { zone, nth, name: quoted } = match.references[id] ?? { name: quote(name) };
    const place = zone ? nth : ordinalOf({ match, board }, id);
    const isShared = zone || standing(board, OPPONENT[owner]).some((other) => match.cardName(other) === name);
    const whose = (usual ? owner !== usual : isShared) && `de ${owner}`;
    this.names.push(name);
    return [quoted, whose, zone, place && `(${place})`].filter(Boolean).join(" ");
  }

  named(name) {
    this.names.push(name);
    return cardNamed(this.desk, name).quoted;
  }

  /** What a tap on the board would answer, as the parts of a question. Each answer is a function giving the text. */
  onBoard({ kind, own }, isTargetLoose = true) {
    const { board } = this.view();
    const opponent = OPPONENT[this.player];
    if (kind !== "target") return { card: (id) => () => this.reference(id, own && this.player) };
    const marks = Object.fromEntries([...standing(board, opponent), `${opponent}.vida`].map((key) => [key, "offered"]));
    const fits = (id) => isTargetLoose || (this.view().board[id] && this.view().match.cards[id][1] === opponent);
    return {
      marks,
      card: (id) => fits(id) && (() => this.reference(id, opponent)),
      player: (player) => (isTargetLoose || player === opponent) && (() => player),
    };
  }

  #hidden(owner, suffix, title = this.title) {
    return async () => {
      const name = await pickCard(this.desk, title, this.likely(owner));
      return suffix ? `${this.named(name)} de ${owner} ${cardNamed(this.desk, name).home}` : this.named(name);
    };
  }

  #buried(owner) {
    return async () => {
      const { match, board } = this.view();
      const choices = board[`${owner}.sepultura`].map((id) => ({ label: match.cardName(id), value: id }));
      const title = term("of", { what: term("zone.sepultura"), name: page.names[owner] });
      const byName = !page.hasSeats && { label: say("by_name"), value: 0 };
      const id = await choose(title, [...choices, byName]);
      return id ? this.reference(id) : this.#hidden(owner)();
    };
  }

  async #card(ask) {
    const { zone = "standing" } = ask;
    const { player } = this;
    if (zone === "sepultura") return this.#buried(player)();
    if (zone !== "standing" && zone !== "any") return this.#hidden(player, false, `${this.title}: ${ask.label}`)();
    const of = (what, owner) => term("of", { what: term(`zone.${what}`), name: page.names[owner] });
    const elsewhere = PLAYERS.flatMap((owner) => [
      { label: of("sepultura", owner), value: this.#buried(owner) },
      ...(page.hasSeats && owner !== player ? [] : [{ label: of("mano", owner), value: this.#hidden(owner, true) }]),
    ]);
    const byName = page.hasSeats ? [] : [{ label: say("by_name"), value: this.#hidden(player) }];
    const choices = zone === "any" ? elsewhere : byName;
    const detail = ask.label.endsWith("?") ? `${ask.label} ${say("tap_it")}` : ask.label;
    return (await this.desk.ask({ title: this.title, detail, choices, view: this.view, ...this.onBoard(ask) }))();
  }

  #answer(ask) {
    if (ask.kind === "number") return askNumber(this.desk, this.title, ask.label);
    if (ask.kind !== "option") return this.#card(ask);
    const choices = ask.options.map(([label, value]) => ({ label, value }));
    return this.desk.ask({ title: this.title, detail: ask.label, choices, view: this.view });
  }

  /** `given` holds the blanks that are known already. */
  async line({ line, asks = [] }, given = {}) {
    const values = { ...given };
    for (const [index, ask] of asks.entries()) values[index] ??= await this.#answer(ask);
    return `${this.player} ${fill(line, values)}`;
  }
}

export async function effectLine(desk, options) {
  const choices = desk.cards.effects.map((effect) => ({ label: effect.label, value: effect }));
  const effect = await choose(say("effect_of", { name: page.names[options.player] }), choices);
  return new Blanks(desk, { ...options, title: effect.label }).line(effect);
}
