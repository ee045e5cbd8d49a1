// @ts-nocheck
/** The last turns in words, what has not been sent yet, and whether the server can be reached. */

import { classes, el, icon } from "../../shared/dom.js";
import { updateChildren } from "../../shared/update.js";
import { page, say } from "../page.js";

function isWorthTelling({ kind, window }) {
  return kind !== "detail" && window?.closed !== "implied";
}

function unsentLine({ label, refusal, taken }) {
  return el(
    "li",
    { class: classes("unsent", { refused: refusal }) },
    el("span", {}, label),
    !taken && el("small", {}, icon("unsent"), say(refusal ? "refused" : "unsent")),
  );
}

let lastShown;

export function drawTold(root, match, items) {
  updateChildren(
    root,
    match.frames.filter(isWorthTelling).map(({ kind, text }) => el("li", { class: `is-${kind}` }, text)),
    items.map(unsentLine),
  );
  const shown = root.textContent + root.clientHeight;
  if (shown !== lastShown) root.scrollTop = root.scrollHeight;
  lastShown = shown;
}

export function drawConnection(root, { offline, refusal, unavailable, queue, scene }) {
  const { length } = queue.unsent;
  const waiting = length > 0 && (offline || refusal || queue.stopped) && say("unsent_count", { number: length });
  const failure = refusal ? "shut_out" : unavailable ? "unavailable" : offline && "offline";
  const state = page.scratch ? "scratch" : failure || (scene ? "online" : "connecting");
  const text = [say(state), waiting].filter(Boolean).join(" · ");
  if (root.textContent !== text) root.textContent = text;
  root.className = `connection ${waiting ? "offline" : state}`;
}
