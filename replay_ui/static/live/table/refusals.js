// @ts-nocheck
/** Asks the scribe what to do with a request that the server refused. Until then it stays first in the queue. */

import { el } from "../../shared/dom.js";
import { askForCard } from "../desk/picker.js";
import { choose, typedLine } from "../desk/sheet.js";
import { say } from "../page.js";
import { reviewCorrection } from "./history.js";

const LONGEST_NOTE = 2000;

function whatChanged({ missed }) {
  const lines = missed?.map(({ line, struck }) => el("li", {}, struck ? el("s", {}, line) : line));
  return lines?.length > 0 && [el("h3", {}, say("meanwhile")), el("ul", { class: "lines" }, lines)];
}

/** Sends the held moves to a judge as a note, since a closed table takes no move. */
function handIn({ queue }) {
  const held = queue.unsent.filter((item) => !item.free);
  const text = [...say("handed_in", { lines: held.map((item) => item.label).join(" / ") })];
  for (let at = 0; at < text.length; at += LONGEST_NOTE)
    queue.add({
      path: "calls",
      body: { note: text.slice(at, at + LONGEST_NOTE).join("") },
      label: say("call"),
      free: true,
    });
  for (const { id } of held) queue.discard(id);
}

export async function resolveRefusal(table, item) {
  const { desk } = table;
  const { queue } = desk;
  const { id, refusal, body, path } = item;
  const rewrite = (line) => queue.retry(id, { body: { line }, label: line });
  const isStale = refusal.kind === "stale";
  const isMove = path === "moves";
  const meanings = (refusal.meanings ?? []).map((line) => ({ label: line, value: () => rewrite(line) }));
  const edit = async () => {
    const line = await typedLine(say("edit"), body.line);
    queue.retry(id, { body: { line }, label: line, says: {} });
  };
  const insert = async () =>
    queue.insertBefore(id, await table.lineAt(desk.scene, say("before", { line: item.label })));
  const review = () => {
    queue.discard(id);
    reviewCorrection(table, body.changes, desk.scene.position);
  };
  const choices = [
    ...meanings.map((choice) => ({ ...choice, className: "long primary" })),
    // A stale undo would strike the other device's move.
    !(isStale && path === "undo") && {
      label: say(isStale ? "send_anyway" : "try_again"),
      value: () => queue.retry(id),
    },
    !table.isOpen && { label: say("hand_in"), value: () => handIn(desk), className: "primary" },
    isMove && { label: say("edit"), value: edit },
    isMove && !isStale && { label: say("insert_before"), value: insert },
    path === "cards" && { label: say("edit"), value: async () => queue.retry(id, await askForCard(body.card)) },
    refusal.problems && { label: say("review"), value: review },
    { label: say("discard"), value: () => queue.discard(id) },
  ];
  const about = meanings.length
    ? []
    : [
        el("p", { class: "problem" }, refusal.message),
        refusal.rule === "4.3" && el("p", { class: "none" }, say("impossible_help")),
      ];
  const title = say(meanings.length ? "which_one" : "not_recorded");
  const action = await choose(title, choices, el("code", {}, item.label), about, whatChanged(refusal));
  await action();
  desk.changed();
}
