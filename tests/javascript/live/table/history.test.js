import "../../support/browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { corrected, withChange } from "../../../../replay_ui/static/live/table/history.js";

const INSERTED = { entry: 4, action: "insert_before", line: "nueva" };
const REPLACED = { entry: 6, action: "replace", line: "cambiada" };

test("a later move that a correction breaks gets a change of its own", () => {
  const problem = { entry: 9, line: "rota", is_new: false };
  assert.deepEqual(corrected([INSERTED], problem, "otra"), [INSERTED, { entry: 9, action: "replace", line: "otra" }]);
  assert.deepEqual(corrected([INSERTED], problem, ""), [INSERTED, { entry: 9, action: "remove" }]);
});

test("an inserted line is rewritten in place or taken back, and the move after it is left alone", () => {
  const problem = { entry: 4, line: "nueva", is_new: true };
  assert.deepEqual(corrected([INSERTED, REPLACED], problem, "otra"), [{ ...INSERTED, line: "otra" }, REPLACED]);
  assert.deepEqual(corrected([INSERTED, REPLACED], problem, ""), [REPLACED]);
});

test("a replacement that is rewritten is not sent twice", () => {
  const problem = { entry: 6, line: "cambiada", is_new: true };
  assert.deepEqual(corrected([REPLACED], problem, "otra"), [{ ...REPLACED, line: "otra" }]);
});

test("a move that is changed again is changed once, and keeps what was put before it", () => {
  const [before, removed] = [
    { ...INSERTED, entry: 6 },
    { entry: 6, action: "remove" },
  ];
  assert.deepEqual(withChange([before, REPLACED], removed), [before, removed]);
  assert.deepEqual(withChange([REPLACED], before), [REPLACED, before]);
});
