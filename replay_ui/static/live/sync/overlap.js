/** Which of a queue's moves another device has recorded too. */

import { normalise } from "../../shared/text.js";

/**
 * @typedef {{ id: string, body: { line?: string } }} Held
 * @typedef {{ entry: number, line: string, struck?: string, replayed?: boolean }} Missed
 */

/** @param {string} line */
function plain(line) {
  return normalise(line)
    .replace(/["“”«»!]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/**
 * Whether a line is the recorded one, in which "…" stands for what this device may not read.
 * @param {string} line
 * @param {string} recorded
 */
function isSame(line, recorded) {
  const parts = plain(recorded).split("…");
  return new RegExp(`^${parts.map((part) => part.replace(/[^\w ]/g, "\\$&")).join(".*")}$`).test(plain(line));
}

/**
 * By a held item's id, the entry that already records it. It pairs as many as can be paired in order, and the earliest.
 * @param {Held[]} held
 * @param {Missed[]} missed what was recorded since the position that they continue
 * @returns {Map<string, number>}
 */
export function alreadyRecorded(held, missed = []) {
  const theirs = missed.filter(({ struck, replayed }) => !struck && !replayed);
  // For each of their moves, the best pairs among it and those after it.
  /** @type {[string, number][][]} */
  let best = Array.from({ length: theirs.length + 1 }, () => []);
  for (const { id, body } of [...held].reverse()) {
    const without = best;
    best = [...without];
    for (let at = theirs.length - 1; at >= 0; at--) {
      const { entry, line } = theirs[at];
      if (body.line && isSame(body.line, line)) best[at] = [[id, entry], ...without[at + 1]];
      else if (best[at + 1].length >= without[at].length) best[at] = best[at + 1];
    }
  }
  return new Map(best[0]);
}
