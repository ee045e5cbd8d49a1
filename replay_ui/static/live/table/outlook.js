// @ts-nocheck
/** The last confirmed scene, with the little that the queued moves say of what comes after it. */

import { copyOf, isUnderWay, stand, standing, viewOf } from "../desk/views.js";
import { OPPONENT, PLAYERS, page } from "../page.js";
import { forecastOf, startOf, turnAfter, turnAtRest } from "./forecasts.js";
import { viewOfPosition } from "./position-data.js";

function startAsalto(outlook, { asalto, player }) {
  Object.assign(outlook, { asalto, mover: player, phase: page.forecasts.first_phase, underWay: true, swapped: [] });
  for (const player of PLAYERS) outlook.view.board[`${player}.tablero`] = [];
}

/** Whose turn it is must be right for a line however it was made, or every later tap goes to the wrong player. */
function followTurn(outlook, start) {
  if (start.asalto) return startAsalto(outlook, start);
  Object.assign(outlook, turnAfter(outlook, start));
  if (forecastOf(start.verb).ends_asalto) outlook.underWay = false;
  if (start.verb === "apoyo") outlook.swapped = [...outlook.swapped, start.player];
}

function takeOff({ board }, id) {
  for (const key of PLAYERS.flatMap((player) => [`${player}.tablero`, `${player}.sepultura`]))
    board[key] = board[key].filter((each) => each !== id);
  for (const host of PLAYERS.flatMap((player) => standing(board, player)))
    board[host] = { ...board[host], joined: board[host].joined.filter(([joined]) => joined !== id) };
}

function changeSide(view, id, player) {
  if (!view.board[id]) return;
  takeOff(view, id);
  view.board[`${player}.tablero`] = [...standing(view.board, player), id];
}

/**
 * How the table will stand after the queue's items. Queues outlive releases, so an item's `says` keeps these meanings:
 * - `window`, whose window it opens; `player`, who plays it, which is otherwise that window's opponent;
 * - `name`, the card that it plays, and `stands`, the Área in which it puts that card;
 * - `leaves`, a card that it takes out of view; `takes`, one that changes sides;
 * - `fires`, a trigger that waits; `cause`, the card whose effects are to be entered by hand;
 * - `resolves`, a card whose text may wait for an answer; `isAnswer`, that it gives one;
 * - `position`, the one that it goes on from; `restores`, for an undo, how the turn stood before.
 */
export function outlookOf(scene, items, cardNamed, hint) {
  const confirmed = viewOf(scene.story, hint);
  const { moment } = confirmed.board;
  const outlook = {
    view: items.length ? copyOf(confirmed) : confirmed,
    isCurrent: !items.length,
    mover: scene.mover,
    phase: scene.mover === moment.active ? moment.phase : page.forecasts.first_phase,
    windows: scene.windows,
    asalto: moment.asalto,
    underWay: isUnderWay(confirmed.board),
    swapped: scene.swapped,
    cause: scene.paused,
    resolving: scene.awaited?.name,
    played: { A: [], B: [] },
  };
  for (const { id, body, says = {} } of items) {
    const start = startOf(body.line ?? "");
    if (body.line) followTurn(outlook, start);
    Object.assign(outlook, says.restores, { windows: says.window ? [says.window] : [] });
    const closesWindow = forecastOf(start.verb).only_closes_window;
    outlook.waiting = says.fires || (closesWindow ? outlook.waiting : null);
    outlook.cause = says.cause ?? (closesWindow ? outlook.cause : null);
    outlook.resolving = says.resolves ?? (closesWindow || says.isAnswer ? outlook.resolving : null);
    const player = says.player ?? OPPONENT[says.window];
    if (says.takes) changeSide(outlook.view, says.takes, player);
    if (says.leaves) takeOff(outlook.view, says.leaves);
    if (says.position) {
      const turn = turnAtRest({ mover: outlook.mover, phase: says.position.phase });
      Object.assign(outlook, turn, { view: viewOfPosition(says.position, confirmed, hint) });
    }
    const card = says.name && cardNamed(says.name);
    if (card) outlook.played[player].unshift(card.nombre);
    if (card && says.stands) {
      stand(outlook.view, id, player, card.nombre, card.printed, { area: says.stands });
      outlook.view.marks[id] = "ghost";
    }
  }
  return outlook;
}
