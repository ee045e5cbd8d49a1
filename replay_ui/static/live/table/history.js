// @ts-nocheck
/** The recorded moves: undoing back to one, or correcting it and seeing first which later ones would break. */

import { Refusal } from "../../shared/api.js";
import { button, el } from "../../shared/dom.js";
import { buttons, choose, sheet, tell, typedLine } from "../desk/sheet.js";
import { say } from "../page.js";

/** Runs a task that needs the network now, and says so if it fails. */
async function online(task) {
  try {
    await task();
  } catch (error) {
    tell(say("history"), error instanceof Refusal ? error.message : say("needs_network"));
  }
}

function changeLabel({ entry, action, line }) {
  return say(`change.${action}`, { number: entry, line });
}

/** The changes, with this problem's move rewritten, or with no line left out. */
export function corrected(changes, { entry, line: broken, is_new }, line) {
  const own = is_new && changes.find((change) => change.entry === entry && change.line === broken);
  const others = changes.filter((change) => change !== own);
  if (own?.action === "insert_before")
    return line ? changes.map((each) => (each === own ? { ...own, line } : each)) : others;
  return [...others, line ? { entry, action: "replace", line } : { entry, action: "remove" }];
}

function problemCard(problem, answer) {
  const { entry, line, message, kind, meanings } = problem;
  const choices = [
    ...meanings.map((meaning) => ({ label: meaning, value: () => meaning, className: "long" })),
    { label: say("edit"), value: () => typedLine(say("edit"), line) },
    { label: say("remove"), value: () => "" },
  ];
  return el(
    "div",
    { class: `broken ${kind}` },
    el("code", {}, `${entry}. ${line}`),
    el("p", {}, kind === "illegal" ? say("kept_as_finding", { message }) : message),
    buttons(choices, (rewrite) => answer({ problem, rewrite })),
  );
}

export function reviewCorrection({ desk }, first, after) {
  return online(async () => {
    let changes = first;
    while (changes.length) {
      const { problems } = await desk.connection.api.post("corrections/preview", { after, changes });
      const blocking = problems.filter((problem) => problem.kind !== "illegal");
      const { problem, rewrite } = await sheet(say("correction"), (answer) => [
        el(
          "ul",
          { class: "lines" },
          changes.map((change) => el("li", {}, changeLabel(change))),
        ),
        el(
          "p",
          { class: blocking.length ? "problem" : "none" },
          say(blocking.length ? "would_break" : "nothing_breaks"),
        ),
        problems.map((each) => problemCard(each, answer)),
        !blocking.length && button("action primary", () => answer({}), {}, say("correct")),
      ]);
      if (!problem) return desk.send({ path: "corrections", body: { changes }, label: changeLabel(changes[0]) }, after);
      changes = corrected(changes, problem, await rewrite());
    }
  });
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

async function lineByTaps(table, entry, title) {
  const item = await table.lineAt(await table.desk.connection.api.get("scene", { before: entry }), title);
  return item.body.line;
}

export function insertBefore(table, entry, later) {
  const { queue, scene } = table.desk;
  if (queue.ahead.length) return tell(say("history"), say("send_first"));
  return online(async () => {
    const line = await lineByTaps(table, entry, say("before", { line: later }));
    await reviewCorrection(table, [{ entry, action: "insert_before", line }], scene.position);
  });
}

export function showHistory(table) {
  const { desk } = table;
  const { api } = desk.connection;
  if (desk.queue.ahead.length) return tell(say("history"), say("send_first"));
  return online(async () => {
    const { position, moves } = await api.get("moves");
    const { entry, line } = await pickMove(moves);
    const count = moves.filter((move) => !move.struck && move.entry >= entry).length;
    const byTaps = (key) => lineByTaps(table, entry, say(key, { line }));
    const change = (action, text) => async () =>
      reviewCorrection(table, [{ entry, action, ...(text && { line: await text() }) }], position);
    const undo = () =>
      desk.send({ path: "undo", body: { count }, label: say("undo_back", { number: count }) }, position);
    const choices = [
      { label: say("replace"), value: change("replace", () => byTaps("instead_of")) },
      { label: say("edit"), value: change("replace", () => typedLine(say("edit"), line.replace(/…$/, ""))) },
      { label: say("insert_before"), value: change("insert_before", () => byTaps("before")) },
      { label: say("remove"), value: change("remove") },
      { label: say("undo_back", { number: count }), value: undo, className: "long" },
    ];
    await (await choose(say("move", { number: entry }), choices, el("code", {}, line)))();
  });
}
