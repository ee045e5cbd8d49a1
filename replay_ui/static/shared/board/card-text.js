// @ts-nocheck
/** A card as it is printed. */

import { el } from "../dom.js";
import { STATS } from "./card.js";
import { doubtMark } from "./unread.js";

export function amounts(match, recursos) {
  return Object.entries(recursos)
    .map(([kind, amount]) => `${amount} ${match.word(`recurso.${kind}`)}`)
    .join(", ");
}

export function definitions(pairs) {
  return el(
    "dl",
    {},
    pairs.filter(([, value]) => value).map(([term, value]) => [el("dt", {}, term), el("dd", {}, value)]),
  );
}

function abilityItem(match, [text, level], played) {
  return el(
    "li",
    {},
    text,
    level !== "automatic" &&
      el("small", { class: "tag" }, doubtMark(match.word("unread.ability")), match.word(`level.${level}`)),
    played && el("small", { class: "played" }, match.word("played_as", { text: played })),
  );
}

export function cardText(match, printed) {
  const abilities = printed.abilities.map((ability, index) => abilityItem(match, ability, printed.played?.[index]));
  const kind = [match.word(`kind.${printed.kind}`), printed.especie, printed.bandera, printed.numero];
  return [
    el("p", { class: "kind" }, kind.filter(Boolean).join(" · ")),
    abilities.length ? el("ol", { class: "abilities" }, abilities) : el("p", { class: "none" }, match.word("no_text")),
    definitions(["costo", "genera"].map((column) => [match.word(column), amounts(match, printed[column])])),
  ];
}

export function printedStats(match, printed) {
  return definitions(STATS.map((stat) => [match.word(`stat.${stat}`), printed[stat]?.toString()]));
}
