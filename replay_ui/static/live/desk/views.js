// @ts-nocheck
/** A scene's story as something that the board renderer can draw. */

import { Match } from "../../shared/match.js";
import { PLAYERS, page } from "../page.js";

const made = new WeakMap();

export function viewOf(story, hint = "") {
  if (!made.has(story)) {
    const match = new Match({ ...story, words: { ...page.terms, hint } });
    const marks = Object.fromEntries(story.spent.map((id) => [id, "spent"]));
    made.set(story, { match, board: match.boards[match.last], changes: match.changesAt(match.last), marks });
  }
  return made.get(story);
}

/** A copy that cards can be added to. */
export function copyOf(view) {
  const match = Object.assign(Object.create(view.match), {
    cards: { ...view.match.cards },
    printed: { ...view.match.printed },
  });
  return { match, board: { ...view.board }, changes: { sums: {}, keys: new Set() }, marks: { ...view.marks } };
}

/** Stands a card as it is printed, unless `state` says otherwise. */
export function stand({ match, board }, id, owner, name, printed, state) {
  const { agresor, defensor, vitalidad } = printed;
  match.cards[id] = [name, owner];
  match.printed[name] = printed;
  board[id] = { agresor, defensor: defensor ?? 0, vitalidad, damage: 0, keywords: [], joined: [], ...state };
  board[`${owner}.tablero`] = [...board[`${owner}.tablero`], id];
}

export function isUnderWay({ moment, result }) {
  return moment.asalto > 0 && !result.asalto;
}

export function standing(board, player) {
  return board[`${player}.tablero`];
}

/** Every card on the Tablero, joined ones too. */
export function inPlay(board) {
  const hosts = PLAYERS.flatMap((player) => standing(board, player));
  return hosts.flatMap((id) => [id, ...board[id].joined.map(([joined]) => joined)]);
}

/** Whose a card is: the player's on whose Tablero it stands, or else its owner's. */
export function controllerOf({ match, board }, id) {
  return PLAYERS.find((player) => standing(board, player).includes(id)) ?? match.cards[id][1];
}

/** Which of its controller's standing cards of that name it is, from the oldest. The only one has no number. */
export function ordinalOf({ match, board }, id) {
  const [name, owner] = [match.cardName(id), controllerOf({ match, board }, id)];
  const namesakes = standing(board, owner).filter((other) => match.cardName(other) === name);
  return namesakes.length > 1 ? namesakes.indexOf(id) + 1 : 0;
}
