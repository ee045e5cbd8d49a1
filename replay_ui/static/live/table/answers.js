// @ts-nocheck
/** Answering what a text waits for as it resolves: a late choice, cards that came up, a coin or a die. */

import { el } from "../../shared/dom.js";
import { fill } from "../../shared/text.js";
import { Blanks } from "../desk/blanks.js";
import { row } from "../desk/rows.js";
import { choose } from "../desk/sheet.js";
import { PLAYERS, page, say } from "../page.js";

// This few answers are buttons of the row itself.
const MOST_IN_ROW = 2;

async function answer(table, player, title, form) {
  const line = await new Blanks(table.desk, { ...table.blanksFor(player), title }).line(form);
  table.say(line, { isAnswer: true });
}

/** With no network the question is not known, so the scribe says what kind of answer it was. */
export async function anyAnswer(table) {
  const choices = table.desk.cards.answers.map((form) => ({ label: form.label, value: form }));
  const form = await choose(say("answer"), choices);
  const players = PLAYERS.map((player) => ({ label: page.names[player], value: player }));
  const who = { title: form.label, detail: say("who_answers"), choices: players };
  await answer(table, form.anyone ? table.outlook.mover : await table.desk.ask(who), form.label, form);
}

function awaitedRow(table, awaited) {
  const { desk } = table;
  const { player, name, line, asks, optional } = awaited;
  const [{ kind, label, options }] = asks;
  const title = [name, page.names[player]].filter(Boolean).join(" · ");
  const words = [el("b", {}, title), el("small", {}, optional ? `${label} ${say("may_be_left_out")}` : label)];
  if (kind !== "option" || options.length > MOST_IN_ROW)
    return row(
      words,
      desk.button(say("record"), () => answer(table, player, title, awaited), optional ? "" : "primary"),
    );
  const said = (text) => () => table.say(`${player} ${fill(line, [text])}`, { isAnswer: true });
  return row(words, ...options.map(([label, text]) => desk.button(label, said(text), "primary")));
}

export function answerRow(table, { isCurrent, resolving }) {
  const { desk, scene } = table;
  if (isCurrent) return scene.awaited && awaitedRow(table, scene.awaited);
  if (!resolving || !desk.connection.offline) return null;
  return row(
    [el("b", {}, resolving), el("small", {}, say("anything_chosen"))],
    desk.button(say("record"), () => anyAnswer(table)),
  );
}
