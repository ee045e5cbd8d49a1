// @ts-nocheck
/** The last confirmed scene, with the little that the queued moves say of what comes after it. */

import { normalise } from "../../shared/text.js";
import { copyOf, isUnderWay, stand, standing, viewOf } from "../desk/views.js";
import { OPPONENT, PLAYERS } from "../page.js";
import { viewOfPosition } from "./position-data.js";

const AFTER = { inicio: "agresion", nucleo_1: "agresion", agresion: "nucleo_2" };
const NUCLEO_PLAYS = ["baja", "une", "coloca", "cambia", "sepulta", "activa"];

function startAsalto(outlook, asalto, mover, phase = "nucleo_1") {
  Object.assign(outlook, { asalto, mover, phase, underWay: true, swapped: [] });
  for (const player of PLAYERS) outlook.view.board[`${player}.tablero`] = [];
}

/** Whose turn it is must be right for a line however it was made, or every later tap goes to the wrong player. */
function followTurn(outlook, line) {
  const text = normalise(line).replace(/^[!\s]+/, "");
  const [, number, starter] = text.match(/^asalto\s*(\d+)\s*:.*?(?:empieza|juega\s*:)\s*([ab])\b/) ?? [];
  const [, letter, verb] = text.match(/^([ab])\s+([a-z]+)/) ?? [];
  const { mover, phase } = outlook;
  if (number) startAsalto(outlook, Number(number), starter.toUpperCase());
  else if (verb === "concede" || text.includes("por decision")) outlook.underWay = false;
  else if (verb === "apoyo") outlook.swapped = [...outlook.swapped, letter.toUpperCase()];
  else if (verb === "termina" || (verb === "avanza" && !AFTER[phase]))
    Object.assign(outlook, { mover: OPPONENT[mover], phase: "nucleo_1" });
  else if (verb === "avanza") outlook.phase = AFTER[phase];
  else if (letter?.toUpperCase() !== mover) return;
  else if (phase === "agresion" ? NUCLEO_PLAYS.includes(verb) : verb === "agrede" && phase === "nucleo_1")
    outlook.phase = AFTER[phase];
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
 * An item's `says` may hold: `window`, whose window it opens; `name`, the card that it plays; `stands`, the Área in
 * which it puts that card; `leaves`, a card that it takes out of view; `takes`, one that changes sides; `player`, for whom,
 * if it opens no window; `fires`, a trigger that waits; `cause`, the card whose effects are to be entered by hand;
 * `resolves`, one whose text may wait for an answer; `isAnswer`, that it gives one; `position`, the one that it goes on from;
 * `restores`, for an undo, whose turn it was before.
 */
export function outlookOf(scene, items, cardNamed, hint) {
  const confirmed = viewOf(scene.story, hint);
  const { moment } = confirmed.board;
  const outlook = {
    view: items.length ? copyOf(confirmed) : confirmed,
    isCurrent: !items.length,
    mover: scene.mover,
    phase: scene.mover === moment.active ? moment.phase : "nucleo_1",
    windows: scene.windows,
    asalto: moment.asalto,
    underWay: isUnderWay(confirmed.board),
    swapped: scene.swapped,
    cause: scene.paused,
    resolving: scene.awaited?.name,
    played: { A: [], B: [] },
  };
  for (const { id, body, says = {} } of items) {
    if (body.line) followTurn(outlook, body.line);
    Object.assign(outlook, says.restores, { windows: says.window ? [says.window] : [] });
    const closesWindow = /^. (pasa|sin preguntar)/.test(body.line);
    outlook.waiting = says.fires || (closesWindow ? outlook.waiting : null);
    outlook.cause = says.cause ?? (closesWindow ? outlook.cause : null);
    outlook.resolving = says.resolves ?? (closesWindow || says.isAnswer ? outlook.resolving : null);
    const player = says.player ?? OPPONENT[says.window];
    if (says.takes) changeSide(outlook.view, says.takes, player);
    if (says.leaves) takeOff(outlook.view, says.leaves);
    if (says.position)
      Object.assign(outlook, { view: viewOfPosition(says.position, confirmed, hint), phase: says.position.phase });
    const card = says.name && cardNamed(says.name);
    if (card) outlook.played[player].unshift(card.nombre);
    if (card && says.stands) {
      stand(outlook.view, id, player, card.nombre, card.printed, { area: says.stands });
      outlook.view.marks[id] = "ghost";
    }
  }
  return outlook;
}
