import "../../support/browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { lineOfSwaps, without } from "../../../../replay_ui/static/live/desk/swaps.js";

const desk = { queue: { items: [] }, cards: { byName: { Monje: { quoted: '"Monje"' }, Muro: { quoted: '"Muro"' } } } };

test("each card taken leaves one copy fewer, and one that the list lacks takes none", () => {
  assert.deepEqual(without(["Monje", "Monje", "Muro"], ["Monje", "Rata"]), ["Monje", "Muro"]);
});

test("the line names every copy, and leaves out a half with none", () => {
  assert.equal(
    lineOfSwaps(desk, "A", { saca: ["Monje", "Monje"], mete: ["Muro"] }),
    'A apoyo: saca "Monje", "Monje" mete "Muro"',
  );
  assert.equal(lineOfSwaps(desk, "B", { saca: [], mete: ["Muro"] }), 'B apoyo: mete "Muro"');
  assert.equal(lineOfSwaps(desk, "B", { saca: [], mete: [] }), "B apoyo: sin cambios");
});
