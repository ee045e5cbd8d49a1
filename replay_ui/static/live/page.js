// @ts-nocheck
/** What the server said of this page, and its words. */

import { fill } from "../shared/text.js";

export const page = JSON.parse(document.getElementById("play-data").textContent);
export const PLAYERS = ["A", "B"];
export const OPPONENT = { A: "B", B: "A" };
export const RECURSOS = ["fe", "devocion", "conocimiento", "alma", "karma", "incoloro"];

export function say(key, values = {}) {
  return fill(page.words[key], values);
}

/** A word that the viewer uses too. */
export function term(key, values = {}) {
  return fill(page.terms[key], values);
}

/** A zone with its owner's name, such as "Mano de Ana". */
export function zoneOf(zone, owner) {
  return term("of", { what: term(`zone.${zone}`), name: page.names[owner] });
}
