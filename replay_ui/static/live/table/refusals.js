// @ts-nocheck
/** Asks the scribe what to do with a request that the server refused. Until then it stays first in the queue. */

import { button, el } from "../../shared/dom.js";
import { askForCard } from "../desk/picker.js";
import { buttons, choose, sheet, typedLine } from "../desk/sheet.js";
import { askForSwap } from "../desk/swaps.js";
import { say } from "../page.js";
import { alreadyRecorded } from "../sync/overlap.js";
import { LONGEST_NOTE } from "../sync/queue.js";
import { byHandCard } from "./added-cards.js";
import { reviewCorrection } from "./history.js";

function whatChanged({ missed }) {
  const lines = missed?.map(({ line, struck }) => el("li", {}, struck ? el("s", {}, line) : line));
  return lines?.length > 0 && [el("h3", {}, say("meanwhile")), el("ul", { class: "lines" }, lines)];
}

/** Sends the held moves to a judge as a note, since a closed table takes no move. */
function handIn({ queue }) {
  const { held } = queue;
  const text = [...say("handed_in", { lines: held.map((item) => item.label).join(" / ") })];
  for (let at = 0; at < text.length; at += LONGEST_NOTE)
    queue.add({
      path: "calls",
      body: { note: text.slice(at, at + LONGEST_NOTE).join("") },
      label: say("call"),
      free: true,
    });
  queue.discard(held.map((item) => item.id));
}

/** The held moves but for those that the scribe has undone, with their undos. */
function heldMoves({ held }) {
  const undone = held.filter(({ id }) => held.some((other) => other.undoes === id)).map(({ id }) => id);
  return held.filter(({ id, undoes }) => !undone.includes(id) && !undone.includes(undoes));
}

/**
 * Asks which of the held moves to record, since dropping one may change what the rest mean. Those that are surely
 * new start ticked: the ones after the last that another device has recorded too.
 */
async function sift(table, stopped, listed) {
  const { queue } = table.desk;
  const { refusal } = stopped;
  const isStale = refusal.kind === "stale";
  const shown = [stopped, ...queue.held].map((item) => item.id);
  const recorded = alreadyRecorded(listed, refusal.missed);
  const lastRecorded = listed.findLastIndex(({ id }) => recorded.has(id));
  const boxes = listed.map(({ id, path }, at) => {
    // A stale undo would strike the other device's move.
    const disabled = isStale && path === "undo";
    return el("input", { type: "checkbox", value: id, checked: at > lastRecorded && !disabled, disabled });
  });
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const lines = listed.map(({ id, label }, at) =>
    el("label", { class: "choice" }, boxes[at], label, recorded.has(id) && el("b", {}, say("sift.recorded"))),
  );
  const isAllRecorded = recorded.size === listed.length;
  const about = !isStale ? "sift.after_discard" : isAllRecorded ? "sift.all_recorded" : "sift.overtaken";
  const kept = await sheet(say("sift.title", { number: listed.length }), (answer) => {
    const send = button("action", () => answer(ticked()));
    const count = () => {
      const number = ticked().length;
      Object.assign(send, { textContent: say("sift.send", { number }), disabled: !number });
    };
    count();
    const drop = { label: say("sift.drop_all"), value: [], className: isAllRecorded ? "primary" : "" };
    const menu = buttons([drop], answer);
    menu.append(send);
    return [
      el("p", { class: "refusal problem" }, say(about, { line: stopped.label })),
      el("div", { class: "fields held-moves", onchange: count }, lines),
      menu,
      whatChanged(refusal),
    ];
  });
  const dropped = shown.filter((id) => !kept.includes(id));
  queue.sendWithout(stopped, dropped, recorded);
}

async function askAbout(table, item) {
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
  const editCard = async () => {
    const edited = await askForCard(body.card);
    queue.retry(id, body.card.guion ? byHandCard(edited.body) : edited);
  };
  const swapAgain = async () => {
    const { player } = item.says.swap;
    const { line, swap } = await askForSwap(desk, player, table.likely(player), item);
    queue.retry(id, { body: { line }, label: line, says: { swap } });
  };
  const recorded = alreadyRecorded([item], refusal.missed);
  const discard = () => {
    const others = heldMoves(queue).filter((each) => each.id !== id);
    return others.length ? sift(table, item, others) : queue.sendWithout(item, [id], recorded);
  };
  const review = async () => {
    await discard();
    reviewCorrection(table, body);
  };
  const choices = [
    ...meanings.map((choice) => ({ ...choice, className: "long primary" })),
    // A stale undo would strike the other device's move.
    !(isStale && path === "undo") && {
      label: say(isStale ? "send_anyway" : "try_again"),
      value: () => queue.retry(id),
    },
    !table.isOpen && { label: say("hand_in"), value: () => handIn(desk), className: "primary" },
    item.says?.swap && { label: say("swap.some"), value: swapAgain },
    isMove && { label: say("edit"), value: edit },
    isMove && !isStale && { label: say("insert_before"), value: insert },
    path === "cards" && { label: say("edit"), value: editCard },
    refusal.problems && { label: say("review"), value: review },
    { label: say("discard"), value: discard, className: recorded.size ? "primary" : "" },
  ];
  const about = meanings.length
    ? []
    : [
        el("p", { class: "problem" }, refusal.message),
        recorded.size > 0 && el("p", {}, say("already_recorded")),
        refusal.rule === "4.3" && el("p", { class: "none" }, say("impossible_help")),
      ];
  const title = say(meanings.length ? "which_one" : "not_recorded");
  const action = await choose(
    title,
    choices,
    el("code", { class: "refusal" }, item.label),
    about,
    whatChanged(refusal),
  );
  await action();
}

export async function resolveRefusal(table, item) {
  const held = heldMoves(table.desk.queue);
  const isOvertaken = item.refusal.kind === "stale" && table.isOpen && held.some(({ id }) => id !== item.id);
  await (isOvertaken ? sift(table, item, held) : askAbout(table, item));
  table.desk.changed();
}
