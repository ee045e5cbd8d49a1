// @ts-nocheck
/** A seat: the player's own cards, and only the moves that the server has listed as legal. */

import { Refusal } from "../../shared/api.js";
import { amounts } from "../../shared/board/card-text.js";
import { classes, el } from "../../shared/dom.js";
import { Blanks } from "../desk/blanks.js";
import { pickEffect } from "../desk/effects.js";
import { commonChoices, concession, decision } from "../desk/menu-choices.js";
import { quote } from "../desk/picker.js";
import { alarm, closingRow, receiptRow, row } from "../desk/rows.js";
import { choose, showCard, tell, typedLine } from "../desk/sheet.js";
import { askForSwap } from "../desk/swaps.js";
import { inPlay, isUnderWay, viewOf } from "../desk/views.js";
import { OPPONENT, page, say, term, zoneOf } from "../page.js";
import { Choosing, grouped, offered } from "./choosing.js";

const AUTO_PASS = ["never", "except_agresion", "always"];
const TITLE = document.title;

const withoutItsStart = (line) => line.replace(/^. (aplica:? )?/, "");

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

  /** The legal moves. None while a move is on its way, since they are those of the position before it. */
  get options() {
    return this.desk.queue.ahead.length ? [] : this.desk.scene.options;
  }

  view() {
    return viewOf(this.desk.scene.story);
  }

  marks() {
    return offered(grouped(this.options, 0));
  }

  /** Sends a move. An `independent` one makes as much sense after the opponent's as before it. */
  #play(line, independent = false) {
    this.desk.send({ path: "moves", body: { line }, label: line, independent });
  }

  async #swap(refused) {
    const { line, swap } = await askForSwap(this.desk, this.seat, [], refused);
    this.desk.send({ path: "moves", body: { line }, label: line, independent: true, says: { swap } });
  }

  #plain(verb) {
    const option = this.options.find((each) => each.verb === verb);
    return option && (() => this.#play(option.line));
  }

  /**
   * Puts a move together and sends it for the position on which it was begun, so that it is refused if that has moved.
   */
  async #choose(about, options, how) {
    const choosing = new Choosing(this.desk, about);
    this.choosing = choosing;
    const line = await choosing.line(options, how);
    this.desk.question = null;
    this.desk.send({ path: "moves", body: { line }, label: line }, choosing.position);
  }

  #about(title, more) {
    return { title, printed: this.view().match.printed[title], ...more };
  }

  #unread(name) {
    const { abilities } = this.view().match.printed[name];
    return abilities.flatMap(([text, level]) => (level === "automatic" ? [] : text)).join(" ");
  }

  #card(name, isIt, selected) {
    const group = grouped(this.options, 0).find(isIt);
    if (!group) return showCard(name, this.view().match.printed[name]);
    return this.#choose(this.#about(name, { selected }), group.options, { isMeant: false });
  }

  async #zone(player, zone) {
    const { match, board } = this.view();
    const held = board[`${player}.${zone}`];
    const names = zone === "sepultura" ? held.map((id) => match.cardName(id)) : held[1];
    const choices = names.map((name) => ({ label: name, value: name }));
    const none = el("p", { class: "none" }, held[0] ? term("hidden_cards", { number: held[0] }) : term("empty_zone"));
    const name = await choose(zoneOf(zone, player), choices, !names.length && none);
    this.#card(name, (group) => group.owner === player && group.zone === zone && group.label === name);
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

  /** The ability that is resolving, or else a card on the Tablero whose unread text may be at work. */
  async #cause() {
    const { match, board } = this.view();
    const ids = inPlay(board);
    const { paused } = this.desk.scene;
    if (paused) return { ...paused, id: ids.findLast((id) => match.cardName(id) === paused.name) };
    const causes = ids.map((id) => ({ id, name: match.cardName(id), text: this.#unread(match.cardName(id)) }));
    const atWork = causes.filter(({ name }) => match.printed[name].casts_doubt);
    const choices = [...new Map(atWork.map((value) => [value.name, { label: value.name, value }])).values()];
    return choices.length > 1 ? choose(say("seat.whose_effect"), choices) : choices[0]?.value;
  }

  async #enterEffect() {
    const { desk, seat } = this;
    const { board } = this.view();
    const likely = () => [...new Set([...board[`${seat}.mano`][1], ...board[`${seat}.intangible`][1]])];
    const cause = await this.#cause();
    const effect = await pickEffect(desk, seat, cause);
    const blanks = new Blanks(desk, { player: seat, view: () => this.view(), likely, cause, title: effect.label });
    this.#play(await blanks.line(effect, { cause: cause ? ` por ${quote(cause.name)}` : "" }));
  }

  async #permittedPlay() {
    const { desk } = this;
    const { permitting, position } = desk.scene;
    const names = permitting.map((name) => ({ label: name, value: name }));
    const por = await choose(say("seat.permitted"), names, el("p", {}, say("seat.which_permits")));
    try {
      const { options } = await desk.connection.api.get("choices", { after: position, por });
      if (!options.length) return tell(por, say("seat.nothing_permitted"));
      if (desk.scene.position !== position) return tell(say("not_played"), say("seat.moved_on"));
      return this.#choose(this.#about(por, { text: this.#unread(por) }), options, { depth: 0, isMeant: false });
    } catch (error) {
      return tell(say("not_played"), error instanceof Refusal ? error.message : say("offline"));
    }
  }

  async #chooseAutoPass() {
    const { auto_pass } = this.desk.scene;
    const choices = AUTO_PASS.map((value) => {
      return { label: say(`auto.${value}`), value, className: classes("long", { primary: value === auto_pass }) };
    });
    const choice = await choose(say("auto"), choices, el("p", { class: "none" }, say("auto_help")));
    this.desk.send({ path: "auto-pass", body: { choice }, label: say(`auto.${choice}`), free: true });
  }

  #proposalRow({ id, player, line, breaks }) {
    const { desk } = this;
    const answer = (label, accept, className) =>
      desk.button(label, () => desk.send({ path: `proposals/${id}`, body: { accept }, label, free: true }), className);
    const told = (key) => [
      el("small", {}, say(key, { name: page.names[player] })),
      withoutItsStart(line),
      breaks?.length > 0 && el("small", {}, say("seat.breaks", { rules: breaks.join(", ") })),
    ];
    if (player === this.seat) return row(told("proposed"), answer(say("take_back"), false));
    return row(
      told(breaks ? "seat.proposes_move" : "proposes"),
      this.seat && [answer(say("confirm"), true, "primary"), answer(say("reject"), false)],
    );
  }

  #betweenAsaltos({ asalto }) {
    const { desk, seat } = this;
    const { chooser, ready } = desk.scene;
    const starts = this.options.filter((option) => option.verb === "empieza");
    if (seat && !ready.includes(seat)) {
      const swap = () => this.#swap();
      const keep = () => this.#play(`${seat} apoyo: sin cambios`, true);
      return row(say("swaps"), desk.button(say("swap.some"), swap), desk.button(say("swap.none"), keep, "primary"));
    }
    if (!starts.length) return this.#waiting(ready.length < 2 ? OPPONENT[ready[0] ?? "A"] : chooser);
    const start = ({ player, line }) => desk.button(page.names[player], () => this.#play(line), "primary");
    return row(say("who_starts", { number: asalto + 1 }), ...starts.map(start));
  }

  #waiting(player, key = "waiting_for") {
    return row(el("span", { class: "none" }, say(key, { name: page.names[player] })));
  }

  #triggerRow(options) {
    const [{ text, taps }] = options;
    const { label } = taps[0];
    const action = (verb, word, className) => {
      const part = options.filter((option) => option.verb === verb);
      const begin = () => this.#choose(this.#about(label, { text }), part);
      return part.length > 0 && this.desk.button(say(word), begin, className);
    };
    const words = [el("b", {}, label), el("small", {}, text || say("trigger_waits"))];
    return row(words, action("resuelve", "resolve", "primary"), action("omite", "decline"));
  }

  #respondRow() {
    return row(
      el("b", {}, say("do_you_respond")),
      this.desk.button(say("auto_short"), () => this.#chooseAutoPass()),
      this.desk.button(say("pass"), this.#plain("pasa"), "primary wide"),
    );
  }

  #triggerRows() {
    const waiting = this.options.filter(({ verb }) => verb === "resuelve" || verb === "omite");
    const key = ({ taps, text }) => JSON.stringify([taps[0], text]);
    return [...new Set(waiting.map(key))].map((one) => this.#triggerRow(waiting.filter((each) => key(each) === one)));
  }

  /** A text's question. It takes a tap to open, since it may come just as the player is tapping a card to read it. */
  #questionRow({ name, text, printed, cards }) {
    const title = name || say("seat.an_effect");
    const about = { title, text, printed, concerns: cards };
    const answers = this.options.filter(({ taps, path }) => path && !taps.length);
    const begin = answers.length > 0 && (() => this.#choose(about, answers));
    return row([el("b", {}, title), el("small", {}, text)], this.desk.button(say("seat.choose"), begin, "primary"));
  }

  #prompt() {
    const { desk, seat } = this;
    const { board } = this.view();
    const { decider, proposal, paused, question } = desk.scene;
    if (board.result.partida) return closingRow(board.result.partida);
    if (desk.queue.unsent.length || desk.queue.ahead.length) return row(el("span", { class: "none" }, say("sending")));
    if (!isUnderWay(board)) return this.#betweenAsaltos(board.moment);
    if (proposal) return this.#proposalRow(proposal);
    if (decider !== seat) return this.#waiting(decider, question ? "seat.awaited" : "waiting_for");
    if (question) return this.#questionRow(question);
    if (board.window) return this.#respondRow();
    if (paused) {
      const words = [el("b", {}, paused.name), el("small", {}, say("by_hand"))];
      const enter = desk.button(say("enter_effect"), () => this.#enterEffect(), "primary");
      return row(words, enter, desk.button(say("done"), this.#plain("sigue")));
    }
    // With no window open, passing declines the triggers that a card in the Mano could have.
    if (this.#plain("pasa")) return [...this.#triggerRows(), this.#respondRow()];
    if (board.triggers.length) return this.#triggerRows();
    return row([el("b", {}, say("your_turn")), el("small", {}, say("your_turn_help"))]);
  }

  offers() {
    const { trouble } = this.desk.connection;
    const hand = this.seat && isUnderWay(this.view().board) && this.#hand();
    const { scene } = this.desk;
    const { board } = this.view();
    const pledge =
      !board.moment.asalto && scene.seed_hash && row(el("small", {}, say("seed_help", { hash: scene.seed_hash })));
    const receipt = receiptRow(this.desk.connection, board);
    const rejected =
      scene.rejected &&
      alarm([
        el("small", {}, say("seat.rejected", { name: page.names[OPPONENT[this.seat]] })),
        withoutItsStart(scene.rejected),
      ]);
    const calls = (scene.callers ?? [])
      .filter((caller) => caller in OPPONENT)
      .map((caller) => row(say("seat.called", { name: page.names[caller] })));
    const rows = [trouble && alarm(trouble), rejected, this.#prompt(), calls, pledge, receipt];
    return [el("div", { class: "prompts" }, rows), hand];
  }

  async #menu() {
    const { desk, seat } = this;
    const { board } = this.view();
    const { by_hand, permitting, seed_hash } = desk.scene;
    const isOn = !board.result.partida;
    const own = [
      { label: say("auto"), value: () => this.#chooseAutoPass() },
      by_hand && { label: say("enter_effect"), value: () => this.#enterEffect() },
      permitting?.length > 0 && { label: say("seat.permitted"), value: () => this.#permittedPlay() },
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

  /** Follows a new scene. A refused move is not kept: the player chooses again from what is legal now. */
  onChange() {
    const { desk } = this;
    const { stopped } = desk.queue;
    if (stopped && desk.queue.tabs.isSender) {
      const isRetried = stopped.independent && stopped.refusal.kind === "stale";
      if (isRetried) desk.queue.retry(stopped.id);
      else {
        desk.queue.discard([stopped.id]);
        if (stopped.says?.swap) this.#swap(stopped);
        else tell(say("not_played"), stopped.refusal.message);
      }
      desk.changed();
    }
    if (desk.scene.position !== this.position) {
      if (this.choosing?.isOpen) this.choosing.giveUp();
      desk.question = null;
    }
    this.position = desk.scene.position;
    document.title = this.seat && desk.scene.decider === this.seat ? `● ${TITLE}` : TITLE;
  }
}
