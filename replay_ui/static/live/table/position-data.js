// @ts-nocheck
/** A position that is being built: taken from a board, drawn as one, and written as a line. */

import { controllerOf, copyOf, stand, standing } from "../desk/views.js";
import { PLAYERS, page } from "../page.js";

const ZONES = { mano: "Mano", tangible: "Tangible", intangible: "Intangible" };

/** The position to start building from. How many hidden cards there are is unknown until somebody counts them. */
export function positionOn({ match, board }) {
  const { moment, result } = board;
  const { first_phase, starting_vida, asaltos_to_win } = page.forecasts;
  const won = (player) => Math.min(asaltos_to_win - 1, result.score[player]);
  const isFresh = !moment.asalto || (result.asalto && !result.partida);
  const side = (player) => ({
    ...{ mano: null, tangible: null, intangible: null },
    vida: isFresh ? starting_vida : board[`${player}.vida`],
    recursos: isFresh ? {} : Object.fromEntries(board[`${player}.recursos`]),
    sepultura: isFresh ? [] : board[`${player}.sepultura`].map((id) => match.cardName(id)),
  });
  const named = (id) => ({ name: match.cardName(id), owner: match.cards[id][1] });
  const card = (id) => {
    const { area, damage, cadaver, infected, joined, borrowed, counted, counters, contadores } = board[id];
    const others = joined.map(([other, recipiente]) => ({ ...named(other), recipiente }));
    return {
      ...named(id),
      owner: controllerOf({ match, board }, id),
      isOpponents: borrowed,
      ...{ counted, counters, contadores },
      printed: match.printed[match.cardName(id)],
      area,
      damage,
      cadaver,
      infected,
      joined: others,
    };
  };
  return {
    asalto: moment.asalto + (isFresh ? 1 : 0),
    turn: isFresh ? 1 : moment.turn,
    active: moment.active,
    phase: first_phase,
    score: { A: won("A"), B: won("B") },
    sides: { A: side("A"), B: side("B") },
    cards: isFresh ? [] : PLAYERS.flatMap((player) => standing(board, player)).map(card),
  };
}

export function viewOfPosition(position, base, hint) {
  const { asalto, turn, active, phase, score, sides, cards } = position;
  const view = { ...copyOf(base), marks: {} };
  view.match.references = {};
  view.match.words = { ...base.match.words, hint };
  view.board = { moment: { asalto, turn, active, phase }, result: { score }, agresion: "", chain: [], triggers: [] };
  for (const [player, side] of Object.entries(sides)) {
    view.board[`${player}.vida`] = side.vida;
    view.board[`${player}.recursos`] = Object.entries(side.recursos);
    view.board[`${player}.tablero`] = [];
    view.board[`${player}.sepultura`] = side.sepultura.map((name, at) => {
      view.match.cards[`buried-${player}-${at}`] = [name, player];
      return `buried-${player}-${at}`;
    });
    for (const zone in ZONES) view.board[`${player}.${zone}`] = [side[zone], []];
  }
  for (const [at, { name, printed, owner, joined, ...state }] of cards.entries()) {
    const tabs = joined.map((other, joinedAt) => {
      view.match.cards[`card-${at}-${joinedAt}`] = [other.name, other.owner];
      // A queue from an earlier release did not keep it.
      view.match.printed[other.name] ??= other.printed ?? { abilities: [] };
      return [`card-${at}-${joinedAt}`, other.recipiente];
    });
    stand(view, `card-${at}`, owner, name, printed, { ...state, joined: tabs });
  }
  return view;
}

export function gapLine({ asalto, turn, active, phase, score, sides, cards }, quoted) {
  const parts = [`Asalto ${asalto}: hueco`, `Marcador: ${score.A}-${score.B}`, `Turno: ${turn}`, `Juega: ${active}`];
  parts.push(`Fase: ${phase}`);
  for (const [player, side] of Object.entries(sides)) {
    const recursos = Object.entries(side.recursos).map(([kind, amount]) => `${amount} ${kind}`);
    parts.push(`Vida ${player}: ${side.vida}`);
    if (recursos.length) parts.push(`Recursos ${player}: ${recursos.join(", ")}`);
    if (side.sepultura.length) parts.push(`Sepultura ${player}: ${side.sepultura.map(quoted).join(", ")}`);
    for (const [zone, header] of Object.entries(ZONES))
      if (side[zone] !== null) parts.push(`${header} ${player}: ${side[zone]} ocultas`);
  }
  for (const { name, owner, area, damage, cadaver, infected, joined, isOpponents, counted } of cards) {
    const others = joined.map(
      (each) => `${each.recipiente ? "recipiente" : "unida"} ${quoted(each.name)} de ${each.owner}`,
    );
    const counters = (counted ?? []).map(([kind, count]) =>
      `${count} contadores ${/^[a-z]/.test(kind) ? "de " : ""}${kind}`.trim(),
    );
    const marks = [
      damage && `daño ${damage}`,
      cadaver && "cadáver",
      infected && "infectada",
      isOpponents && "prestada",
    ];
    const details = [...marks, ...counters, ...others].filter(Boolean);
    const header = area === "agresor" ? "Agresor" : "Defensor";
    parts.push(`${header} ${owner}: ${quoted(name)}${details.length ? ` (${details.join(", ")})` : ""}`);
  }
  return parts.join("; ");
}
