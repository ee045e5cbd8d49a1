import "../../support/browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { grouped, offered } from "../../../../replay_ui/static/live/seat/choosing.js";

const [MONJE, LOBO, BETO] = [{ cards: [1] }, { cards: [5, 6] }, { player: "B" }];
const OPTIONS = [{ taps: [] }, { taps: [MONJE, LOBO] }, { taps: [{ ...MONJE }, BETO] }];

test("options that open with the same tap are one group, and one with no taps is in none", () => {
  assert.deepEqual(grouped(OPTIONS, 0), [{ ...MONJE, options: OPTIONS.slice(1) }]);
});

test("the board marks each card and VIDA that can be tapped next", () => {
  assert.deepEqual(offered(grouped(OPTIONS, 1)), { 5: "offered", 6: "offered", "B.vida": "offered" });
});
