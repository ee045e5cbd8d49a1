import assert from "node:assert/strict";
import { test } from "node:test";
import { alreadyRecorded } from "../../../../replay_ui/static/live/sync/overlap.js";

/** For each held line, the number of the missed one that records it. */
function paired(lines, missed) {
  const held = lines.map((line, id) => ({ id, body: { line } }));
  const theirs = missed.map((each, at) => ({ entry: at + 1, ...(each.line ? each : { line: each }) }));
  const found = alreadyRecorded(held, theirs);
  return held.map(({ id }) => found.get(id) ?? null);
}

test("a move that was recorded once is recognised once, as the earliest", () => {
  assert.deepEqual(paired(["A termina", "B termina", "A termina"], ["A termina"]), [1, null, null]);
  assert.deepEqual(paired(["A termina"], ["A termina", "B termina", "A termina"]), [1]);
});

test("a move that only one device has does not hide the rest", () => {
  const lines = ["uno", "dos", "tres", "B pasa"];
  assert.deepEqual(paired(lines, ["B pasa", "uno", "dos", "tres"]), [2, 3, 4, null]);
});

test("spelling and what the device may not read make no difference, and a namesake's number does", () => {
  assert.deepEqual(paired(["a  cambia «oraculo»"], ['A cambia "Oráculo"']), [1]);
  assert.deepEqual(paired(['A activa "Llamado" sobre "Rata"'], ['A activa "Llamado" sobre …']), [1]);
  assert.deepEqual(paired(['A cambia "Rata" (1)', 'A cambia "Rata" (2)'], ['A cambia "Rata" (2)']), [null, 1]);
});

test("a struck move, or an earlier one that a correction played again, records nothing", () => {
  const missed = [
    { line: "A termina", struck: "undone" },
    { line: "A termina", replayed: true },
  ];
  assert.deepEqual(paired(["A termina"], missed), [null]);
});
