// @ts-nocheck
/** The current step in words: its move, and as much of what came of it as there is room for. */

import { button } from "../shared/dom.js";
import { updateChildren } from "../shared/update.js";
import { drawLine } from "./frame-lines.js";

const MOST_LINES = 8;
const ALWAYS_SHOWN = ["finding", "question", "dismissed", "dispute", "result"];

/** The frames to tell at `index`, those `dropped` as too many, and the `spare` ones, to drop in turn for room. */
export function captionFrames(match, index) {
  const { first, lead, last } = match.stepOf[index];
  const kind = (at) => match.frames[at].kind;
  const isTold = (at) =>
    kind(at) !== "detail" || (at === index && (at < last || at === first || match.frames[at].window));
  const told = match.stops.fact.slice(first, index + 1).filter(isTold);
  const move = Math.min(lead, index);
  const after = told.filter((at) => at > move);
  // The least telling first: a window, then the oldest of the rest.
  const spare = after.slice(0, -1).filter((at) => !ALWAYS_SHOWN.includes(kind(at)));
  spare.sort((one, other) => (kind(other) === "window") - (kind(one) === "window"));
  const dropped = spare.splice(0, Math.max(0, after.length - MOST_LINES));
  return { shown: [move, ...after].filter((at) => !dropped.includes(at)), dropped, spare };
}

export function drawCaption(root, viewer) {
  const { match, index } = viewer;
  const { shown, dropped, spare } = captionFrames(match, index);
  updateChildren(
    root,
    shown.map((at) => drawLine(viewer, at)),
  );
  const room = Number.parseFloat(getComputedStyle(root).minHeight);
  const counter = button("tag", () => document.getElementById("log").scrollIntoView({ block: "nearest" }));
  for (;;) {
    if (dropped.length) {
      counter.textContent = match.word("more", { number: dropped.length });
      counter.title = match.word("more_in_log", { number: dropped.length });
      root.firstChild.querySelector(".said").after(counter);
    }
    if (!spare.length || root.scrollHeight <= room) return;
    dropped.push(spare.shift());
    root.querySelector(`[data-frame="${dropped.at(-1)}"]`).remove();
  }
}
