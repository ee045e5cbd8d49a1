// @ts-nocheck
/** From a tap on a card to its line. Which ways a card has is the server's word; any of them can be recorded. */

import { Blanks } from "../desk/blanks.js";
import { isLong } from "../desk/desk.js";
import { cardNamed } from "../desk/picker.js";
import { choose, showCard } from "../desk/sheet.js";
import { controllerOf, viewOf } from "../desk/views.js";
import { say } from "../page.js";
import { areaIn, forecastOf, startOf, windowAfter } from "./forecasts.js";
import { noteDamage } from "./menu.js";

const ITS_EFFECT = Symbol();

function startsOnBoard({ asks = [] }) {
  return asks[0]?.kind === "target" || (asks[0]?.kind === "card" && asks[0].zone === "standing" && !asks[0].zones);
}

export class CardMoves {
  constructor(table) {
    this.table = table;
    this.desk = table.desk;
  }

  /** A response is made before the action that it answers has resolved. */
  viewFor(responding) {
    const { scene, outlook } = this.table;
    return responding && outlook.isCurrent && scene.now ? viewOf(scene.now) : outlook.view;
  }

  #blanks(player, title, responding) {
    return new Blanks(this.desk, { ...this.table.blanksFor(player), title, view: () => this.viewFor(responding) });
  }

  hidden(name, player, responding = false) {
    const blanks = this.#blanks(player, name, responding);
    return this.#offer({ name, place: "hidden", text: blanks.named(name) }, blanks, responding);
  }

  /** `by` is who would use it, if its text lets either player. */
  onBoard(id, responding = false, by = this.table.player) {
    const { match, board } = this.viewFor(responding);
    const [name, player] = [match.cardName(id), controllerOf({ match, board }, id)];
    if (!cardNamed(this.desk, name)) return;
    const isBuried = board[`${player}.sepultura`].includes(id);
    const place = isBuried ? "sepultura" : !board[id] ? "joined" : board[id].cadaver ? "cadaver" : "living";
    const blanks = this.#blanks(player, name, responding);
    return this.#offer({ id, name, place, by, text: blanks.reference(id, player) }, blanks, responding);
  }

  /** One that the server says is waiting has its own `way`, since its text may not be a printed one. */
  async trigger({ player, name, ability, way }) {
    way ??= cardNamed(this.desk, name).ways.find((each) => each.place === "trigger" && each.ability === ability);
    const blanks = this.#blanks(player, name, false);
    this.#record(way, await blanks.line(way, { card: blanks.named(name) }), blanks);
  }

  #usual(ways, { place }, player, responding) {
    // With no network nobody is told of a waiting trigger, so its card offers it.
    const places = this.table.outlook.isCurrent || place === "hidden" ? [place] : [place, "trigger"];
    // Out of turn, text with no header can only be something that happens by itself.
    const isTimely = (way) => (responding ? way.responds : !way.unframed || player === this.table.outlook.mover);
    return ways.filter((way) => places.includes(way.place) && !way.rare && isTimely(way));
  }

  /** The way that a tap on the board means. A card of the other player's is more often tapped to be read. */
  #direct(usual, { place }, player, responding) {
    if (place !== "hidden" && !responding && player !== this.table.player) return undefined;
    const onBoard = usual.filter((way) => startsOnBoard(way) && !way.shared);
    const isPlain = onBoard.length === 1 && (place === "hidden" || responding);
    return usual.find((way) => way.direct) ?? (isPlain ? onBoard[0] : undefined);
  }

  /** Gives the way, and with it the first blank's answer if that was the tap. No way means "something else". */
  #askHow(card, usual, blanks, responding) {
    const [only] = usual;
    const isPickedByName = card.place === "hidden" || card.place === "sepultura";
    if (isPickedByName && usual.length === 1 && only.asks && !startsOnBoard(only)) return { way: only };
    const direct = this.#direct(usual, card, blanks.player, responding);
    const onBoard = direct ? blanks.onBoard(direct.asks[0], false) : {};
    const tapped = (first) => first && { way: direct, first };
    return this.desk.ask({
      title: card.name,
      detail: direct && (direct.direct ? direct.asks[0].label : `${direct.label} ${say("tap_it")}`),
      info: () => showCard(card.name, cardNamed(this.desk, card.name).printed),
      choices: [
        ...usual.filter((way) => way !== direct).map((way) => ({ label: way.label, value: { way } })),
        ...(card.place !== "hidden" && !responding ? this.#itsEffect(card, { way: ITS_EFFECT }) : []),
      ].sort((one, other) => isLong(one.label) - isLong(other.label)),
      otherwise: { label: say("other_way"), value: {} },
      view: blanks.view,
      marks: onBoard.marks,
      selected: card.id,
      reselects: !responding,
      card: (id) => tapped(onBoard.card?.(id)),
      player: (player) => tapped(onBoard.player?.(player)),
    });
  }

  /** Unread text may do anything at any time, with nobody announcing it. */
  #itsEffect({ name }, value) {
    return cardNamed(this.desk, name).unread?.length ? [{ label: say("its_effect"), value }] : [];
  }

  async #offer(card, blanks, responding) {
    const { quoted, ways: printed } = cardNamed(this.desk, card.name);
    const ways = [...printed, ...(this.table.scene.gained?.[card.id] ?? [])];
    let { way, first } = await this.#askHow(
      card,
      this.#usual(ways, card, blanks.player, responding),
      blanks,
      responding,
    );
    way ??= await this.#anyWay(ways, card);
    if (!way) return noteDamage(this.table, blanks.player, card);
    if (way === ITS_EFFECT) return this.table.byHand.ofCard(blanks.player, card.name, card.id);
    if (way.shared && card.by && card.by !== blanks.player) {
      blanks = this.#blanks(card.by, card.name, responding);
      [card, first] = [{ ...card, text: blanks.reference(card.id, card.by) }, null];
    }
    const verb = responding || !way.activates ? "responde" : "activa";
    const text = way.place === "trigger" ? quoted : card.text;
    this.#record(way, await blanks.line(way, { card: text, verb, ...(first && { 0: first() }) }), blanks, card.id);
  }

  #anyWay(ways, card) {
    const distinct = new Map(ways.map((way) => [way.line, { label: way.label, value: way }]));
    const isStanding = card.place === "living" || card.place === "cadaver";
    return choose(card.name, [
      ...distinct.values(),
      ...this.#itsEffect(card, ITS_EFFECT),
      isStanding && { label: say("note_damage"), value: null },
    ]);
  }

  #record(way, line, { player, names: [name] }, id) {
    const { verb } = startOf(line);
    const { card } = forecastOf(verb);
    const [stands, leaves] = [card === "stands" && areaIn(way.line), card === "leaves" && id];
    const fired = cardNamed(this.desk, name).ways.find((each) => each.fired_by?.includes(verb));
    const fires = fired?.waits && { player, name, ability: fired.ability };
    const text = way.unread ?? (!fires && fired?.unread);
    const resolves = !text && (way.ability || (fired && !fires)) ? name : null;
    const [cause, window] = [text ? { player, name, id, text } : null, windowAfter(line)];
    this.table.say(line, { window, player, name, stands, fires, cause, leaves, resolves });
  }
}
