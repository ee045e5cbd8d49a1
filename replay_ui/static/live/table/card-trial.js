/** The scratch board on which an organiser tries one card. */

import { el } from "../../shared/dom.js";
import { row } from "../desk/rows.js";
import { page } from "../page.js";
import { Scratch } from "./scratch.js";

export class CardTrial extends Scratch {
  /**
   * The card that is tried comes first. With no lists, nothing else would offer the Mazo Intangible.
   * @param {string} player
   */
  likely(player) {
    const { board } = this.view();
    const held = [...board[`${player}.mano`][1], ...board[`${player}.intangible`][1]];
    return [...new Set([...held.filter((name) => name === page.scratch.card), ...held])];
  }

  /**
   * A text may ask for a card of the Mazo Tangible, which nobody here is holding to read its names from.
   * @param {string} player
   */
  blanksFor(player) {
    const likely = (/** @type {string} */ owner) => [...new Set([...this.likely(owner), ...page.trial.mazos[owner]])];
    return { ...super.blanksFor(player), likely };
  }

  /** Whether a trigger was announced is a question for a real table. */
  get scene() {
    return { ...this.desk.scene, unasked: [] };
  }

  help() {
    const played = page.trial.played.map((/** @type {string} */ text) => el("small", { lang: "es" }, text));
    return row([page.trial.help, played]);
  }
}
