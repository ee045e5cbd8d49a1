/** A prompt: a few words, and the buttons that answer them. */

import { el } from "../dom.js";
import { page, say, term } from "./page.js";

export function row(words, ...buttons) {
  return el("div", { class: "prompt" }, el("p", {}, words), buttons);
}

export function alarm(words, ...buttons) {
  return el("div", { class: "prompt alarm" }, el("p", {}, words), buttons);
}

export function closingRow(winner) {
  const result = winner === "draw" ? term("drawn_partida") : say("won", { name: page.names[winner] });
  return row(el("b", {}, result), el("a", { class: "action", href: page.replay }, say("see_replay")));
}
