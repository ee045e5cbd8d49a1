import assert from "node:assert/strict";
import { test } from "node:test";
import { findFrames, isTableFound } from "../../../replay_ui/static/shared/searching.js";

const LINES = [
  [1, 1, "move", "Inés baja Grumete"],
  [1, 2, "death", "Grumete muere"],
  [2, 1, "move", "Ana baja Grumete"],
  [2, 3, "window", "Inés puede responder"],
  [2, 3, "death", "Grumete muere y queda como Cadáver"],
  [12, 2, "move", "Ana paga 2"],
];
const story = {
  frames: LINES.map(([, , kind, text], index) => ({ at: [20 + index], kind, text })),
  boards: LINES.map(([asalto, turn]) => ({ moment: { asalto, turn } })),
  words: { "found_by.death": "muertes", "found_by.window": "ventanas" },
};

for (const [typed, found] of [
  ["muerte", [1, 4]],
  ["MUERT cadaver", [4]],
  ["ana", [2, 5]],
  ["asalto 2 grumete", [2, 4]],
  ["grum, 1 asalto", [0, 1]],
  ["As. 2, T3", [3, 4]],
  ["turno 2 asalto 1", [1]],
  ["jugada 22", [2]],
  ["paga 2", [5]],
  ["“Grumete” ines", [0]],
  ["asalto 3", []],
])
  test(`a match is searched for: ${typed}`, () => assert.deepEqual(findFrames(story, typed), found));

test("a table is found by its number, and by its players in any order", () => {
  const isFound = (typed) => isTableFound("12", "Lucía Peña Inés Ruiz", typed);
  const sought = ["", "12", "Mesa", "mesa 12", "Inés vs Lucía", "pena, luc", "12 ruiz"];
  assert.deepEqual(sought.filter(isFound), sought);
  assert.deepEqual(["1", "mesa 1", "Inés vs Eva", "vs"].filter(isFound), []);
});
