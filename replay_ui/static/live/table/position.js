// @ts-nocheck
/** Building a position on the board, for a record to go on from after a gap. */

import { PHASES } from "../../shared/board/board.js";
import { el } from "../../shared/dom.js";
import { askNumber } from "../desk/blanks.js";
import { cardNamed, pickCard, quote } from "../desk/picker.js";
import { alarm, row } from "../desk/rows.js";
import { choose, form } from "../desk/sheet.js";
import { PLAYERS, page, RECURSOS, say, term } from "../page.js";
import { gapLine, positionOn, viewOfPosition } from "./position-data.js";

const AREAS = ["agresor", "defensor"];

class Building {
  constructor(table) {
    this.table = table;
    this.isAside = true;
    this.desk = table.desk;
    this.position = positionOn(table.view());
    this.tap = {
      card: (id) => this.#edit(this.#card(id)),
      number: (player, what) => this.#edit(what === "vida" ? this.#vida(player) : this.#recursos(player)),
      zone: (player, zone) => this.#edit(zone === "sepultura" ? this.#sepultura(player) : this.#size(player, zone)),
    };
  }

  async #edit(change) {
    await change;
    this.desk.draw();
  }

  #pick(player) {
    return pickCard(this.desk, say("card_of", { name: page.names[player] }), this.table.likely(player));
  }

  #of(key, player) {
    return term("of", { what: term(key), name: page.names[player] });
  }

  async #vida(player) {
    const side = this.position.sides[player];
    side.vida = await askNumber(this.desk, this.#of("stat.vida", player), say("table_shows"), side.vida - 10, 13, 1);
  }

  async #size(player, zone) {
    const side = this.position.sides[player];
    const field = {
      name: "size",
      label: say("how_many"),
      help: say("blank_if_unknown"),
      value: side[zone],
      wide: true,
    };
    const { size } = await form(
      this.#of(`zone.${zone}`, player),
      [{ ...field, type: "number", min: 0, max: 999 }],
      say("done"),
    );
    side[zone] = size === "" ? null : Number(size);
  }

  async #recursos(player) {
    const side = this.position.sides[player];
    const fields = RECURSOS.map((name) => {
      return { name, label: term(`recurso.${name}`), value: side.recursos[name], type: "number", min: 0, max: 999 };
    });
    const typed = Object.entries(await form(page.names[player], fields, say("done")));
    side.recursos = Object.fromEntries(typed.map(([name, text]) => [name, Number(text)]).filter(([, held]) => held));
  }

  async #sepultura(player) {
    const { sepultura } = this.position.sides[player];
    const choices = sepultura.map((name, at) => ({ label: `${name} ✕`, value: () => sepultura.splice(at, 1) }));
    const add = {
      label: say("position.add"),
      value: async () => sepultura.push(await this.#pick(player)),
      className: "primary",
    };
    await (await choose(this.#of("zone.sepultura", player), [add, ...choices]))();
  }

  async #add(owner) {
    const name = await this.#pick(owner);
    const choices = AREAS.map((area) => ({ label: term(`area.${area}`), value: area }));
    const area = await this.desk.ask({ title: name, choices });
    this.position.cards.push({ name, printed: cardNamed(this.desk, name).printed, owner, area, damage: 0, joined: [] });
  }

  async #join(card, recipiente) {
    const owners = PLAYERS.map((player) => ({ label: page.names[player], value: player }));
    const owner = recipiente ? card.owner : await choose(say("position.whose"), owners);
    const name = await this.#pick(owner);
    card.joined.push({ name, printed: cardNamed(this.desk, name).printed, owner, recipiente });
  }

  async #card(id) {
    const { cards } = this.position;
    const [at, joinedAt] = id.split("-").slice(1).map(Number);
    const card = cards[at];
    if (joinedAt !== undefined) {
      await this.desk.ask({ title: card.joined[joinedAt].name, choices: [{ label: say("remove"), value: true }] });
      return card.joined.splice(joinedAt, 1);
    }
    const kind = page.forecasts.kinds[card.printed.kind] ?? {};
    const set = (values) => () => Object.assign(card, values);
    const damage = async () => set({ damage: await askNumber(this.desk, card.name, term("stat.damage"), 0) })();
    const tangible = [
      {
        label: say(card.cadaver ? "position.living" : "position.dead"),
        value: set({ cadaver: !card.cadaver, damage: 0 }),
      },
      { label: say(card.infected ? "position.clean" : "position.infected"), value: set({ infected: !card.infected }) },
    ];
    const choices = [
      { label: say("remove"), value: () => cards.splice(at, 1) },
      { label: say("position.switch"), value: set({ area: AREAS.find((area) => area !== card.area) }) },
      ...(card.cadaver ? [] : [{ label: term("stat.damage"), value: damage }]),
      ...(kind.is_mortal ? tangible : []),
      { label: say("position.join"), value: () => this.#join(card, false) },
      ...(kind.takes_recipiente ? [{ label: term("recipiente"), value: () => this.#join(card, true) }] : []),
    ];
    await (await this.desk.ask({ title: card.name, selected: id, reselects: true, choices }))();
  }

  async #moment() {
    const { position } = this;
    const count = (name, label, min, max, value) => ({ name, label, type: "number", required: true, min, max, value });
    const mostWon = page.forecasts.asaltos_to_win - 1;
    const won = (player) =>
      count(player, say("position.won", { name: page.names[player] }), 0, mostWon, position.score[player]);
    const fields = [
      count("asalto", "Asalto", Math.max(1, this.table.outlook.asalto), 99, position.asalto),
      count("turn", say("position.turn"), 1, 9999, position.turn),
      {
        name: "active",
        label: say("position.active"),
        value: position.active,
        options: PLAYERS.map((each) => [page.names[each], each]),
      },
      {
        name: "phase",
        label: say("phase"),
        value: position.phase,
        options: PHASES.map((each) => [term(`phase.${each}`), each]),
      },
      ...PLAYERS.map(won),
    ];
    const { asalto, turn, active, phase, A, B } = await form(say("position.moment"), fields, say("done"));
    Object.assign(position, { asalto: +asalto, turn: +turn, active, phase, score: { A: +A, B: +B } });
  }

  view() {
    return viewOfPosition(this.position, this.table.view(), say("position.hint"));
  }

  offers() {
    const button = (label, edit) => this.desk.button(label, () => this.#edit(edit()));
    const side = (player) =>
      row(
        el("b", {}, page.names[player]),
        button(say("position.add"), () => this.#add(player)),
        button(say("position.recursos"), () => this.#recursos(player)),
      );
    const moment = button(say("position.moment"), () => this.#moment());
    return el("div", { class: "prompts" }, alarm(say("position.help"), moment), PLAYERS.map(side));
  }

  bar() {
    const { desk, table, position } = this;
    const goOn = () => {
      desk.enter(table);
      table.say(gapLine(position, quote), { position });
    };
    return [
      desk.tool("close", say("cancel"), () => desk.enter(table)),
      desk.button(say("position.go_on"), goOn, "primary wide"),
    ];
  }
}

export function buildPosition(table) {
  table.desk.enter(new Building(table));
}
