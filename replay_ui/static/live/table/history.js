// @ts-nocheck
/** The recorded moves: undoing back to one, or correcting it and seeing first what that would break or change. */

import { Refusal } from "../../shared/api.js";
import { button, el } from "../../shared/dom.js";
import { askForCard } from "../desk/picker.js";
import { alarm } from "../desk/rows.js";
import { buttons, choose, sheet, tell, typedLine, unlessClosed } from "../desk/sheet.js";
import { say } from "../page.js";
import { Saved } from "../sync/saved.js";

/** The correction that is being put together, as { changes, card }. It stays until it is sent or discarded. */
const unfinished = new Saved("correction");
const soFar = () => unfinished.read() ?? { changes: [] };
const isEmpty = ({ changes, card }) => !changes.length && !card;

/** Runs a task that needs the network now, and a queue that has been sent. It says so if it cannot. */
async function online({ desk }, task) {
  if (desk.queue.ahead.length) return tell(say("history"), say("send_first"));
  try {
    await task();
  } catch (error) {
    tell(say("history"), error instanceof Refusal ? error.message : say("needs_network"));
  }
}

function labelsOf({ changes, card }) {
  const labels = changes.map(({ entry, action, line }) => say(`change.${action}`, { number: entry, line }));
  return card ? [say("change.card", { name: card.nombre }), ...labels] : labels;
}

function ownChange(changes, { entry, line, is_new }) {
  return is_new && changes.find((change) => change.entry === entry && change.line === line);
}

/** The changes with one more. A move is replaced or removed only once, so that takes the place of the last such. */
export function withChange(changes, change) {
  const alters = ({ entry, action }) => entry === change.entry && action !== "insert_before";
  return [...changes.filter((each) => !(alters(change) && alters(each))), change];
}

/** The changes, with this problem's move rewritten, or with no line left out. */
export function corrected(changes, problem, line) {
  const [own, { entry }] = [ownChange(changes, problem), problem];
  if (own?.action !== "insert_before")
    return withChange(changes, line ? { entry, action: "replace", line } : { entry, action: "remove" });
  return changes.flatMap((each) => (each === own ? (line ? [{ ...own, line }] : []) : [each]));
}

/** A line picked by taps, on the board as a correction leaves it before a move. Null if that is cancelled. */
async function lineByTaps(table, correction, entry, title) {
  const { connection, scene } = table.desk;
  const before = isEmpty(correction)
    ? await connection.api.get("scene", { before: entry })
    : (await connection.api.post("corrections/preview", { ...correction, after: scene.position, before: entry }))
        .drawing;
  return new Promise((resolve) => {
    table.lineAt(before, title, () => resolve(null)).then((item) => resolve(item.body.line));
  });
}

/** `answer` is given what to do next: a function that gives the changes, or null to keep them. */
function problemCard(table, correction, problem, answer) {
  const { entry, line, message, kind, meanings } = problem;
  const { changes } = correction;
  const own = ownChange(changes, problem);
  const others = { ...correction, changes: changes.filter((each) => each !== own) };
  const choices = [
    ...meanings.map((meaning) => ({ label: meaning, value: () => meaning, className: "long" })),
    { label: say("replace"), value: () => lineByTaps(table, others, entry, say("instead_of", { line })) },
    { label: say("edit"), value: () => unlessClosed(typedLine(say("edit"), line.replace(/…$/, ""))) },
    { label: say("remove"), value: () => "" },
  ];
  const mend = (rewrite) => async () => {
    const text = await rewrite();
    return review(table, text === null ? correction : { ...correction, changes: corrected(changes, problem, text) });
  };
  return el(
    "div",
    { class: `broken ${kind}` },
    el("code", {}, `${entry}. ${line}`),
    el("p", {}, kind === "illegal" ? say("kept_as_finding", { message }) : message),
    buttons(choices, (rewrite) => answer(mend(rewrite))),
  );
}

function keep({ desk }, correction) {
  unfinished.write(correction && !isEmpty(correction) ? correction : null);
  desk.draw();
}

function lines(texts, className = "") {
  return el(
    "ul",
    { class: `lines ${className}` },
    texts.map((text) => el("li", {}, text)),
  );
}

async function review(table, correction) {
  keep(table, correction);
  if (isEmpty(correction)) return;
  const { desk } = table;
  const after = desk.scene.position;
  const { problems, outcomes } = await desk.connection.api.post("corrections/preview", { after, ...correction });
  const isStopped = problems.some((problem) => problem.kind !== "illegal");
  const send = () => {
    desk.send({ path: "corrections", body: correction, label: labelsOf(correction)[0] }, after);
    keep(table, null);
  };
  const verdict = isStopped ? "would_break" : outcomes.length ? "would_change" : "nothing_breaks";
  const choices = [
    !isStopped && { label: say("correct"), value: send, className: "primary long" },
    { label: say("change_another"), value: () => changeMove(table) },
    { label: say("discard_correction"), value: () => keep(table, null) },
  ];
  const next = await sheet(say("correction"), (answer) => [
    lines(labelsOf(correction)),
    el("p", { class: isStopped || outcomes.length ? "problem" : "none" }, say(verdict)),
    outcomes.length > 0 && lines(outcomes, "outcomes"),
    problems.map((each) => problemCard(table, correction, each, answer)),
    buttons(choices, answer),
  ]);
  await next();
}

/** Takes up a correction that the server refused, or a card that it would not change unseen. */
export function reviewCorrection(table, { changes = [], card }) {
  const earlier = soFar();
  const correction = { changes: changes.reduce(withChange, earlier.changes), card: card ?? earlier.card };
  keep(table, correction);
  return online(table, () => review(table, correction));
}

/** Says that a correction was left unfinished, since the record is still as it was. */
export function correctionRow(table) {
  const { desk } = table;
  return (
    unfinished.read() &&
    alarm(
      say("correction_unfinished"),
      desk.button(say("go_on_correcting"), () => reviewCorrection(table, {}), "primary"),
      desk.button(say("discard_correction"), () => keep(table, null)),
    )
  );
}

async function pickMove(moves) {
  const item = (move, answer) =>
    move.struck
      ? el("li", { class: "none" }, el("s", {}, move.line))
      : el(
          "li",
          {},
          button("", () => answer(move), {}, el("small", {}, move.entry), move.line),
        );
  return sheet(say("history"), (answer) => [
    el("p", { class: "none" }, say(moves.length ? "history_help" : "no_moves")),
    el("ol", { class: "history" }, moves.map((move) => item(move, answer)).reverse()),
  ]);
}

/** Adds a change to the correction so far, unless its `line` is null. */
function add(table, change) {
  const correction = soFar();
  const changes = change.line === null ? correction.changes : withChange(correction.changes, change);
  return review(table, { ...correction, changes });
}

export function insertBefore(table, entry, later) {
  return online(table, async () => {
    const line = await lineByTaps(table, soFar(), entry, say("before", { line: later }));
    await add(table, { entry, action: "insert_before", line });
  });
}

async function changeMove(table) {
  const { desk } = table;
  const { position, moves } = await desk.connection.api.get("moves");
  const { entry, line } = await pickMove(moves);
  const count = moves.filter((move) => !move.struck && move.entry >= entry).length;
  const byTaps = (key) => lineByTaps(table, soFar(), entry, say(key, { line }));
  const typed = () => unlessClosed(typedLine(say("edit"), line.replace(/…$/, "")));
  const change = (action, text) => async () => add(table, { entry, action, ...(text && { line: await text() }) });
  const undo = () => desk.send({ path: "undo", body: { count }, label: say("undo_back", { number: count }) }, position);
  const choices = [
    { label: say("replace"), value: change("replace", () => byTaps("instead_of")) },
    { label: say("edit"), value: change("replace", typed) },
    { label: say("insert_before"), value: change("insert_before", () => byTaps("before")) },
    { label: say("remove"), value: change("remove") },
    !unfinished.read() && { label: say("undo_back", { number: count }), value: undo, className: "long" },
  ];
  await (await choose(say("move", { number: entry }), choices, el("code", {}, line)))();
}

export function showHistory(table) {
  return online(table, () => changeMove(table));
}

export function addedCards({ cards }) {
  return Object.values(cards.byName).filter((card) => card.added);
}

export async function correctCard(table) {
  const added = addedCards(table.desk);
  const choices = added.map((card) => ({ label: card.nombre, value: card }));
  const card = added.length > 1 ? await choose(say("correct_card"), choices) : added[0];
  const { body } = await askForCard({ ...card, habilidades: card.habilidades.join("\n") });
  await reviewCorrection(table, { card: body.card });
}
