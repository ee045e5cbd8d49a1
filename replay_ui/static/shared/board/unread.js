// @ts-nocheck
/** The marks for card text that is not read. The server says which cards have some, and which are at work. */

import { button, classes, el } from "../dom.js";

/**
 * The names of the cards whose unread text may be at work. A table may have stood one that the server has yet to see.
 */
export function atWork(match, board) {
  const standing = [...board["A.tablero"], ...board["B.tablero"]];
  const names = standing
    .flatMap((id) => [id, ...board[id].joined.map(([joined]) => joined)])
    .map((id) => match.cardName(id));
  return [...new Set([...(board.unread ?? []), ...names.filter((name) => match.printed[name].casts_doubt)])];
}

/** A question mark, which a screen reader says as `words`. A small one fits beside a number. */
export function doubtMark(words, small = false) {
  return el("span", { class: classes("doubt", { small }), role: "img", "aria-label": words, title: words }, "?");
}

export function unreadMark(match, name) {
  return match.printed[name]?.unread && doubtMark(match.word("unread.card"));
}

export function numberMark(match, names, small = true) {
  return names.length > 0 && doubtMark(match.word("unread.number"), small);
}

export function numberNote(match, names) {
  return names.length > 0 && el("p", { class: "doubt-note" }, match.word("unread.note", { names: names.join(", ") }));
}

export function unreadBanner({ match, open, doubt }) {
  if (!doubt.length) return null;
  const cards = doubt.map((name) => [name, match.printed[name]]);
  const label = match.word("unread.at_work", { names: doubt.join(", ") });
  return button(
    "unread",
    () => open.notes(match.word("unread.title"), unreadTexts(match, cards), "unread"),
    { "data-place": "unread" },
    el("span", { class: "doubt", "aria-hidden": "true" }, "?"),
    el("span", {}, label),
  );
}

/** The unread abilities of `cards`, which are pairs of a name and its printed card. */
function unreadTexts(match, cards) {
  const texts = ({ abilities }) =>
    abilities.filter(([, level]) => level !== "automatic").map(([text]) => el("li", {}, text));
  return [
    el("p", { class: "doubt-note" }, match.word("unread.means")),
    ...cards.flatMap(([name, printed]) => [el("h3", {}, name), el("ul", { class: "abilities" }, texts(printed))]),
  ];
}
