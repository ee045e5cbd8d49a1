import assert from "node:assert/strict";
import { test } from "node:test";
import { nextUndo } from "../../../../replay_ui/static/live/table/undoing.js";

const CORRECTION = { line: "", restores: { mover: "B" }, leaves: null };
const MOVE = { line: "A termina", restores: { mover: "A" }, leaves: null };
const scene = { undoable: [CORRECTION, MOVE] };
const UNDO = { id: "u", path: "undo", body: {} };

test("with no network, undos take back a correction and then the move before it", () => {
  const [first, second] = [nextUndo(scene, []), nextUndo(scene, [UNDO])];
  assert.deepEqual([first.line, first.item.body, first.item.says.restores], ["", {}, { mover: "B" }]);
  assert.deepEqual([second.line, second.item.body], ["A termina", { count: 1 }]);
  assert.equal(nextUndo(scene, [UNDO, UNDO]), null);
});

test("a correction that is still queued is undone before the move that it follows", () => {
  const move = { id: "m", path: "moves", body: { line: "B termina" } };
  for (const path of ["corrections", "permissions"]) {
    const { queued, line, item } = nextUndo(scene, [move, { id: "c", path, body: {} }]);
    assert.deepEqual([queued.id, line, item.undoes, item.body], ["c", undefined, "c", {}]);
  }
});
