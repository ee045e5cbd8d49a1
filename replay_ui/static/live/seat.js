/** A seat: the player's own cards, and only the moves that the server has listed as legal. */

import { amounts } from "../card-text.js";
import { classes, el } from "../dom.js";
import { effectLine } from "./blanks.js";
import { commonChoices, concession, decision } from "./menu.js";
import { OPPONENT, page, say, term } from "./page.js";
import { alarm, closingRow, receiptRow, row } from "./rows.js";
import { choose, showCard, tell, typedLine } from "./sheet.js";
import { swapLine } from "./swaps.js";
import { isUnderWay, viewOf } from "./views.js";

const AUTO_PASS = ["never", "except_agresion", "always"];
const TITLE = document.title;

function grouped(options, depth) {
  const groups = new Map();
  for (const option of options.filter((each) => each.taps[depth])) {
    const key = JSON.stringify(option.taps[depth]);
    if (!groups.has(key)) groups.set(key, { ...option.taps[depth], options: [] });
    groups.get(key).options.push(option);
  }
  return [...groups.values()];
}

function offered(groups) {
  const places = groups.flatMap((group) => (group.player ? `${group.player}.vida` : (group.cards ?? [])));
  return Object.fromEntries(places.map((place) => [place, "offered"]));
}

export class Seat {
  constructor(desk) {
    this.desk = desk;
    this.seat = page.view in OPPONENT ? page.view : null;
    this.tap = {
      card: (id) => this.#card(this.view().match.cardName(id), (group) => group.cards.includes(id), id),
      number: () => {},
      zone: (player, zone) => this.#zone(player, zone),
    };
  }

  /** None while a move is on its way, since they are those of the position before it. */
  get options() {
    return this.desk.queue.ahead.length ? [] : this.desk.scene.options;
  }

  view() {
    return viewOf(this.desk.scene.story);
  }

  marks() {
    return offered(grouped(this.options, 0));
  }

  /** An `independent` move makes as much sense after the opponent's as before it. */
  #play(line, independent = false) {
    this.desk.send({ path: "moves", body: { line }, label: line, independent });
  }

  #plain(verb) {
    const option = this.options.find((each) => each.verb === verb);
    return option && (() => this.#play(option.line));
  }

  /** A tap with no rival is skipped, but for the first after a card that may only have been tapped to be read. */
  async #narrow(first, selected, isMeant = false) {
    const { label: title } = first;
    const printed = this.view().match.printed[title];
    const info = () => showCard(title, printed);
    const texts = printed.abilities.map(([text]) => text);
    const unsaid = (groups) => texts.filter((text) => !groups.some((group) => group.label?.includes(text))).join(" ");
    let { options } = first;
    for (let depth = 1, groups = grouped(options, 1); groups.length; groups = grouped(options, ++depth)) {
      if ((isMeant || depth > 1) && groups.length === 1) continue;
      const onBoard = groups.filter((group) => group.player || group.cards?.length);
      ({ options } = await this.desk.ask({
        ...{ title, info, selected, reselects: depth === 1, marks: offered(onBoard) },
        detail: groups.find((group) => group.asks)?.asks ?? (!selected && unsaid(groups)),
        choices: groups.filter((group) => !onBoard.includes(group)).map((value) => ({ label: value.label, value })),
        card: (id) => onBoard.find((group) => group.cards?.includes(id)),
        player: (player) => onBoard.find((group) => group.player === player),
      }));
    }
    this.#play(options[0].line);
  }

  #card(name, isIt, id) {
    const group = grouped(this.options, 0).find(isIt);
    return group ? this.#narrow(group, id) : showCard(name, this.view().match.printed[name]);
  }

  async #zone(player, zone) {
    const { match, board } = this.view();
    const held = board[`${player}.${zone}`];
    const names = zone === "sepultura" ? held.map((id) => match.cardName(id)) : held[1];
    const title = term("of", { what: term(`zone.${zone}`), name: page.names[player] });
    const choices = names.map((name) => ({ label: name, value: name }));
    const none = el("p", { class: "none" }, held[0] ? term("hidden_cards", { number: held[0] }) : term("empty_zone"));
    const name = await choose(title, choices, !names.length && none);
    this.#card(name, (group) => player === this.seat && group.zone === zone && group.label === name);
  }

  #hand() {
    const { match, board } = this.view();
    const playable = grouped(this.options, 0).filter((group) => !group.cards.length);
    const held = ["mano", "intangible"].flatMap((zone) => {
      const names = board[`${this.seat}.${zone}`][1];
      return [...new Set(names)].map((label) => ({
        label,
        zone,
        count: names.filter((each) => each === label).length,
      }));
    });
    const same = (one) => (other) => one.label === other.label && one.zone === other.zone;
    const cards = [...held, ...playable.filter((group) => group.zone === "sepultura")];
    cards.sort((one, other) => playable.some(same(other)) - playable.some(same(one)));
    const drawn = cards.map((card) => {
      const { agresor, defensor, vitalidad, costo, genera, kind } = match.printed[card.label];
      const stats = vitalidad === null ? term(`kind.${kind}`) : [agresor ?? "–", defensor ?? 0, vitalidad].join(" · ");
      return this.desk.button(
        card.label,
        () => this.#card(card.label, same(card)),
        classes(`in-hand from-${card.zone}`, { offered: playable.some(same(card)) }),
        el("b", {}, card.label, card.count > 1 && ` ×${card.count}`),
        el("small", {}, card.zone === "sepultura" ? term("zone.sepultura") : stats),
        el("small", {}, amounts(match, costo) || amounts(match, genera).replace(/\d+/g, "+$&")),
      );
    });
    return el("div", { class: `strip-of-names own-cards player-${this.seat}` }, drawn);
  }

  async #enterEffect() {
    const { board } = this.view();
    const likely = () => [...new Set([...board[`${this.seat}.mano`][1], ...board[`${this.seat}.intangible`][1]])];
    this.#play(await effectLine(this.desk, { player: this.seat, view: () => this.view(), likely }));
  }

  async #chooseAutoPass() {
    const { auto_pass } = this.desk.scene;
    const choices = AUTO_PASS.map((value) => {
      return { label: say(`auto.${value}`), value, className: classes("long", { primary: value === auto_pass }) };
    });
    const choice = await choose(say("auto"), choices, el("p", { class: "none" }, say("auto_help")));
    this.desk.send({ path: "auto-pass", body: { choice }, label: say(`auto.${choice}`), free: true });
  }

  #proposalRow({ id, player, line }) {
    const { desk } = this;
    const answer = (label, accept, className) =>
      desk.button(label, () => desk.send({ path: `proposals/${id}`, body: { accept }, label, free: true }), className);
    const told = (key) => [el("small", {}, say(key, { name: page.names[player] })), line.replace(/^. aplica: /, "")];
    if (player === this.seat) return row(told("proposed"), answer(say("take_back"), false));
    return row(told("proposes"), this.seat && [answer(say("confirm"), true, "primary"), answer(say("reject"), false)]);
  }

  #betweenAsaltos({ asalto }) {
    const { desk, seat } = this;
    const { chooser, ready } = desk.scene;
    const starts = this.options.filter((option) => option.verb === "empieza");
    if (seat && !ready.includes(seat)) {
      const swap = async () => this.#play(await swapLine(desk, seat), true);
      const keep = () => this.#play(`${seat} apoyo: sin cambios`, true);
      return row(say("swaps"), desk.button(say("swap.some"), swap), desk.button(say("swap.none"), keep, "primary"));
    }
    if (!starts.length) return this.#waiting(ready.length < 2 ? OPPONENT[ready[0] ?? "A"] : chooser);
    const start = ({ player, line }) => desk.button(page.names[player], () => this.#play(line), "primary");
    return row(say("who_starts", { number: asalto + 1 }), ...starts.map(start));
  }

  #waiting(player) {
    return row(el("span", { class: "none" }, say("waiting_for", { name: page.names[player] })));
  }

  #triggerRow(group) {
    const part = (verb) => group.options.filter((option) => option.verb === verb);
    const [declines, ...others] = part("omite");
    const decline = () => (others.length ? this.#narrow(group) : this.#play(declines.line));
    return row(
      [el("b", {}, group.label), el("small", {}, say("trigger_waits"))],
      part("resuelve").length > 0 &&
        this.desk.button(
          say("resolve"),
          () => this.#narrow({ ...group, options: part("resuelve") }, null, true),
          "primary",
        ),
      declines && this.desk.button(say("decline"), decline),
    );
  }

  #prompt() {
    const { desk, seat } = this;
    const { board } = this.view();
    const { decider, proposal, paused } = desk.scene;
    if (board.result.partida) return closingRow(board.result.partida);
    if (desk.queue.unsent.length || desk.queue.ahead.length) return row(el("span", { class: "none" }, say("sending")));
    if (!isUnderWay(board)) return this.#betweenAsaltos(board.moment);
    if (proposal) return this.#proposalRow(proposal);
    if (decider !== seat) return this.#waiting(decider);
    if (board.window) {
      const pass = desk.button(say("pass"), this.#plain("pasa"), "primary wide");
      return row(
        el("b", {}, say("do_you_respond")),
        desk.button(say("auto_short"), () => this.#chooseAutoPass()),
        pass,
      );
    }
    if (paused) {
      const words = [el("b", {}, paused.name), el("small", {}, say("by_hand"))];
      const enter = desk.button(say("enter_effect"), () => this.#enterEffect(), "primary");
      return row(words, enter, desk.button(say("done"), this.#plain("sigue")));
    }
    if (board.triggers.length) return grouped(this.options, 0).map((group) => this.#triggerRow(group));
    return row([el("b", {}, say("your_turn")), el("small", {}, say("your_turn_help"))]);
  }

  offers() {
    const { refusal } = this.desk.connection;
    const hand = this.seat && isUnderWay(this.view().board) && this.#hand();
    const { scene } = this.desk;
    const { board } = this.view();
    const pledge =
      !board.moment.asalto && scene.seed_hash && row(el("small", {}, say("seed_help", { hash: scene.seed_hash })));
    const rows = [refusal && alarm(refusal.message), pledge, receiptRow(this.desk.connection, board), this.#prompt()];
    return [el("div", { class: "prompts" }, rows), hand];
  }

  async #menu() {
    const { desk, seat } = this;
    const { board } = this.view();
    const { by_hand, seed_hash } = desk.scene;
    const isOn = !board.result.partida;
    const own = [
      { label: say("auto"), value: () => this.#chooseAutoPass() },
      by_hand && { label: say("enter_effect"), value: () => this.#enterEffect() },
      { label: say("type_line"), value: async () => this.#play(await typedLine(say("type_line"), `${seat} `)) },
      { label: say("concede"), value: async () => this.#play(await concession(seat, isUnderWay(board)), true) },
    ];
    const result = { label: say("decision"), value: async () => this.#play(await decision(isUnderWay(board)), true) };
    const seed = seed_hash && {
      label: say("seed"),
      value: () => tell(say("seed"), say("seed_help", { hash: seed_hash })),
    };
    (await choose(say("more"), [...(seat ? (isOn ? own : []) : [result]), ...commonChoices(desk), seed]))();
  }

  bar() {
    const { desk } = this;
    return [
      desk.tool("more", say("more"), () => this.#menu()),
      desk.tool("forward", say("phase"), this.#plain("avanza")),
      desk.button(say("end_turn"), this.#plain("termina"), "primary wide"),
    ];
  }

  /** Nothing refused is kept: the player chooses again from what is legal now. */
  onChange() {
    const { desk } = this;
    const { stopped } = desk.queue;
    if (stopped) {
      const isRetried = stopped.independent && stopped.refusal.kind === "stale";
      if (isRetried) desk.queue.retry(stopped.id);
      else desk.queue.discard(stopped.id);
      if (!isRetried) tell(say("not_played"), stopped.refusal.message);
      desk.changed();
    }
    if (desk.scene.position !== this.position) desk.question = null;
    this.position = desk.scene.position;
    document.title = this.seat && desk.scene.decider === this.seat ? `● ${TITLE}` : TITLE;
  }
}
