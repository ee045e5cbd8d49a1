// @ts-nocheck
/** What a board has no space for: effects in force, cards out of the game, and what has just been seen or rolled. */

import { button, el } from "../dom.js";
import { cardText, printedStats } from "./card-text.js";
import { unreadBanner } from "./unread.js";

function list(items) {
  return el("ul", { class: "notes" }, items);
}

export function lastingOn(board, holder) {
  return (board.lasting ?? []).filter(([whose]) => whose === String(holder)).map(([, text]) => text);
}

export function lastingList(texts) {
  return list(texts.map((text) => el("li", {}, text)));
}

function inForce(match, lasting) {
  const holders = [...new Set(lasting.map(([holder]) => holder))];
  return holders.flatMap((holder) => [
    el("h3", {}, match.names[holder] ?? match.cardName(holder)),
    lastingList(lastingOn({ lasting }, holder)),
  ]);
}

function texts(match, names) {
  return names.flatMap((name) => [
    el("h3", {}, name),
    ...cardText(match, match.printed[name]),
    printedStats(match, match.printed[name]),
  ]);
}

function chip({ open }, place, label, count, content) {
  return button(
    "notice",
    () => open.notes(label, content(), place),
    { "data-place": place },
    label,
    el("b", {}, count),
  );
}

export function notices(scene) {
  const { match, board } = scene;
  const out = ["A", "B"].flatMap((player) => board[`${player}.retirada`] ?? []);
  const whose = (id) => match.word("of", { what: match.cardName(id), name: match.names[match.cards[id][1]] });
  const chips = [
    unreadBanner(scene),
    board.lasting &&
      chip(scene, "lasting", match.word("in_force"), board.lasting.length, () => inForce(match, board.lasting)),
    out.length > 0 &&
      chip(scene, "retirada", match.word("out_of_the_game"), out.length, () => [lastingList(out.map(whose))]),
  ].filter(Boolean);
  return chips.length > 0 && el("div", { class: "notices" }, chips);
}

export function sights({ match, board, open }) {
  return (board.sights ?? [])
    .slice(-2)
    .map(([text, names]) =>
      names.length
        ? button("sight", () => open.notes(text, texts(match, [...new Set(names)])), {}, text)
        : el("p", { class: "sight" }, text),
    );
}
