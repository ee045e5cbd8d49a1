// @ts-nocheck
/** Effects that a scribe enters for a card. Each line names that card, with no tap spent on it. */

import { el } from "../../shared/dom.js";
import { Blanks } from "../desk/blanks.js";
import { pickEffect } from "../desk/effects.js";
import { cardNamed } from "../desk/picker.js";
import { row } from "../desk/rows.js";
import { controllerOf, inPlay } from "../desk/views.js";
import { say } from "../page.js";
import { areaIn } from "./forecasts.js";

/** A cause is { player, name, text }, and the `id` of the card if it was tapped. */
export class ByHand {
  constructor(table) {
    this.table = table;
    this.desk = table.desk;
    // The effect last entered, until something else is recorded.
    this.last = null;
  }

  /** For all of a card's unread text, since a tap does not say which ability it was. */
  ofCard(player, name, id) {
    return this.enter(player, { player, name, id, text: cardNamed(this.desk, name).unread.join(" ") });
  }

  async enter(player, cause) {
    await this.#record(player, cause, await pickEffect(this.desk, player, cause));
  }

  /** Of two alike, the newer is the one more likely to have just done something. */
  #placed(cause) {
    const view = this.table.view();
    const fits = (id) => view.match.cardName(id) === cause.name && controllerOf(view, id) === cause.player;
    const ids = inPlay(view.board).filter(fits);
    return { ...cause, id: ids.includes(cause.id) ? cause.id : ids.at(-1) };
  }

  async #record(player, cause, effect, given) {
    const { table, desk } = this;
    const options = { ...table.blanksFor(player), title: effect.label, cause: cause && this.#placed(cause) };
    const blanks = new Blanks(desk, options);
    const because = cause ? ` por ${cardNamed(desk, cause.name).quoted}` : "";
    const line = await blanks.line(effect, { ...given, cause: because });
    const [[name], [id]] = [blanks.names, blanks.ids];
    const says = {
      leaves: { leaves: id },
      changes_side: { player, takes: id },
      stands: { player, name, leaves: id, stands: areaIn(line) },
    };
    this.last = { player, cause, effect, values: blanks.values, line };
    table.say(line, { cause, ...says[effect.shows] });
  }

  /** Call it with each line that is recorded. */
  follow(line) {
    if (this.last?.line !== line) this.last = null;
    this.dismissed = null;
  }

  #again() {
    const { player, cause, effect, values } = this.last;
    const { 0: _, ...others } = values;
    return this.#record(player, cause, effect, others);
  }

  /** With lines unsent nobody knows whether the ability still waits, and the next line will end it if it does. */
  #finish(paused) {
    if (paused) return this.table.say(`${paused.player} sigue`);
    [this.last, this.dismissed] = [null, true];
    this.desk.draw();
  }

  row({ isCurrent, underWay, cause: expected }, scene) {
    const { desk, last } = this;
    const paused = isCurrent ? scene.paused : null;
    const cause = paused ?? (!isCurrent && !this.dismissed && expected ? expected : last?.cause);
    if (!cause || !underWay) return null;
    const repeats = last?.cause?.name === cause.name && last.effect.asks[0]?.kind === "card";
    return row(
      [el("b", {}, cause.name), !repeats && el("small", {}, say("by_hand"))],
      repeats && desk.button(say("same_again"), () => this.#again()),
      desk.button(say("enter_effect"), () => this.enter(cause.player, cause), "primary"),
      desk.button(say("done"), () => this.#finish(paused)),
    );
  }
}
