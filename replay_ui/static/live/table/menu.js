// @ts-nocheck
/** A table's menu of what is seldom needed, and noting a value that the players show. */

import { askNumber } from "../desk/blanks.js";
import { commonChoices, concession, decision } from "../desk/menu-choices.js";
import { addCard } from "../desk/picker.js";
import { choose, typedLine } from "../desk/sheet.js";
import { PLAYERS, page, RECURSOS, say, term } from "../page.js";
import { anyAnswer } from "./answers.js";
import { addedCards, correctCard, showHistory } from "./history.js";
import { buildPosition } from "./position.js";

const ZONES = ["mano", "tangible", "intangible"];

function whichPlayer(title) {
  return choose(
    title,
    PLAYERS.map((player) => ({ label: page.names[player], value: player })),
  );
}

function measureName(what) {
  return term(what === "vida" ? "stat.vida" : `${ZONES.includes(what) ? "zone" : "recurso"}.${what}`);
}

export async function noteValue(table, player, what) {
  const { board } = table.view();
  const held = Object.fromEntries(board[`${player}.recursos`]);
  const now =
    what === "vida" ? board[`${player}.vida`] : ZONES.includes(what) ? board[`${player}.${what}`][0] : held[what];
  const title = term("of", { what: measureName(what), name: page.names[player] });
  const seen = await askNumber(table.desk, title, say("table_shows"), (now ?? 0) - 5, 11, what === "vida" ? -999 : 0);
  table.say(`${player} tiene ${what} ${seen}`);
}

export async function noteDamage(table, player, { name, text }) {
  table.say(`${player} tiene daño ${await askNumber(table.desk, name, say("table_shows"), 0)} en ${text}`);
}

async function noteAnyValue(table) {
  const player = await whichPlayer(say("note_value"));
  const choices = ["vida", ...RECURSOS, ...ZONES].map((what) => ({ label: measureName(what), value: what }));
  noteValue(table, player, await choose(page.names[player], choices));
}

export async function tableMenu(table) {
  const { desk, outlook, isDetour } = table;
  const { underWay } = outlook;
  const concede = async () => table.say(await concession(await whichPlayer(say("who_concedes")), underWay));
  const next = async () => table.start(await whichPlayer(say("who_starts", { number: outlook.asalto + 1 })));
  const recording = [
    { label: say("type_line"), value: async () => table.say(await typedLine(say("type_line"))) },
    !isDetour && { label: say("history"), value: () => showHistory(table) },
    { label: say("enter_effect"), value: async () => table.byHand.enter(await whichPlayer(say("whose_effect"))) },
    { label: say("answer"), value: () => anyAnswer(table) },
    { label: say("note_value"), value: () => noteAnyValue(table) },
    !page.scratch && { label: say("add_card"), value: () => addCard(desk) },
    !isDetour &&
      !page.scratch &&
      addedCards(desk).length > 0 && { label: say("correct_card"), value: () => correctCard(table) },
    { label: say("gap"), value: () => buildPosition(table) },
    { label: say("swaps"), value: async () => table.swap(await whichPlayer(say("swaps"))) },
    underWay && !outlook.isCurrent && { label: say("next_asalto"), value: next },
    { label: say("concede"), value: concede },
    page.view === "judge" && {
      label: say("decision"),
      value: async () => table.say(await decision(underWay)),
    },
  ];
  (await choose(say("more"), [...(table.isOpen ? recording : []), ...commonChoices(desk)]))();
}
