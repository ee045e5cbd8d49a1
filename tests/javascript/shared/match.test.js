import assert from "node:assert/strict";
import { test } from "node:test";
import { Match } from "../../../replay_ui/static/shared/match.js";

const moment = (turn, phase = "inicio") => ({ asalto: turn && 1, turn, phase });
const FRAMES = [
  { at: [0], kind: "asalto", text: "", changes: { moment: moment(0), chain: [], "A.vida": 30 } },
  { at: [1, 0], kind: "asalto", text: "Asalto 1", changes: { moment: moment(1) }, ledger: [["A.vida", 30, "start"]] },
  { at: [1, 1], kind: "turn", text: "Turno 1" },
  { at: [2, 0], kind: "detail", text: "Núcleo 1", changes: { moment: moment(1, "nucleo_1") } },
  { at: [2, 1], kind: "move", text: "Ana baja Mártir", cards: [7], changes: { 7: {}, chain: ["Mártir"] } },
  { at: [5, 0], kind: "window", text: "Beto responde" },
  { at: [5, 1], kind: "move", text: "Beto usa Alto", rule: "9.2", ledger: [["A.vida", -2]] },
  { at: [5, 2], kind: "death", text: "Mártir muere", changes: { 7: null, chain: [] }, ledger: [["A.vida", -1]] },
];
const match = new Match({ frames: FRAMES });

test("each frame has a board of its own, from which a null takes a card", () => {
  assert.deepEqual(
    match.boards.map((board) => 7 in board),
    [false, false, false, false, true, true, true, false],
  );
  assert.equal(match.boards[7]["A.vida"], 30);
});

test("a step is named by its move, past a phase that advanced or a window that it closed", () => {
  assert.deepEqual(
    match.steps.map(({ seq, first, lead, last }) => [seq, first, lead, last]),
    [
      [0, 0, 0, 0],
      [1, 1, 1, 2],
      [2, 3, 4, 4],
      [5, 5, 6, 7],
    ],
  );
});

test("stepping stops at both ends, and jumping only at what is looked for", () => {
  const { move, phase, turn, death, finding } = match.stops;
  assert.deepEqual([move, phase, turn, death, finding], [[0, 2, 4, 7], [0, 1, 3, 7], [0, 2, 7], [7], []]);
});

test("every frame's address finds it again", () => {
  const addresses = match.stops.fact.map((index) => match.address(index));
  assert.deepEqual(addresses, ["0", "1.0", "1", "2.0", "2", "5.0", "5.1", "5"]);
  assert.deepEqual(
    addresses.map((address) => match.find(address)),
    match.stops.fact,
  );
});

test("the address of an entry that is no move finds the frame before it, and of a corrected move its new place", () => {
  assert.deepEqual([match.find("4"), match.find("99")], [4, 7]);
  assert.equal(new Match({ frames: FRAMES, moved: { 3: 5 } }).find("3"), 7);
});

test("with no address it opens at an open dispute, else where play is, else at the start", () => {
  const disputed = FRAMES.map((frame, index) => ({ ...frame, open: index === 4 }));
  assert.equal(new Match({ frames: disputed, live: true }).find(null), 4);
  assert.equal(new Match({ frames: FRAMES, live: true }).find("junk"), 7);
  assert.equal(match.find(null), 2);
});

test("changes add up from the start of the step", () => {
  assert.deepEqual(match.changesAt(6), { sums: { "A.vida": -2 }, keys: new Set() });
  assert.deepEqual(match.changesAt(7), { sums: { "A.vida": -3 }, keys: new Set(["7", "chain"]) });
  assert.deepEqual(match.changesAt(0), { sums: {}, keys: new Set() });
});

test("a ledger runs from the number's start to the frame", () => {
  assert.deepEqual(
    match.ledger("A.vida", 6).map(({ index, amount }) => [index, amount]),
    [
      [1, 30],
      [6, -2],
    ],
  );
});

test("a search takes words in any order, a rule or a move's number, and leaves details out", () => {
  const found = ["MARTIR", "martir ana", "9.2", "5", "nucleo"].map((text) => match.search(text));
  assert.deepEqual(found, [[4, 7], [4], [6], [5, 6, 7], []]);
});

test("a live match is asked for again from before its chain began", () => {
  assert.equal(match.lastQuietStep().seq, 2);
});

test("the rest of a match joins on with only what it changed", () => {
  const whole = { moment: moment(1, "nucleo_1"), chain: [], "A.vida": 30 };
  const rest = { frames: [{ at: [5, 0], kind: "move", changes: whole }], printed: { Alto: {} } };
  const joined = new Match({ frames: FRAMES, printed: { Mártir: {} } }).joinedAt(match.steps[3], rest);
  assert.deepEqual(joined.frames.slice(0, 5), FRAMES.slice(0, 5));
  assert.deepEqual(joined.frames.slice(5), [{ at: [5, 0], kind: "move", changes: { 7: null, chain: [] } }]);
  assert.deepEqual(Object.keys(joined.printed), ["Mártir", "Alto"]);
});
