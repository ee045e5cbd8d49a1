import assert from "node:assert/strict";
import { test } from "node:test";
import { outlookOf, page, sceneOf, startOf, windowAfter } from "./scenes.js";

// These are not the game's phases, so that a rule written into the page would fail here.
const NEXT_TURN = { phase: "morning", passes: true };
const EVENING = { morning: { phase: "evening", passes: false } };
const ENDS_TURN = { morning: NEXT_TURN, evening: NEXT_TURN };
page.forecasts = {
  first_phase: "morning",
  passing: { dawn: { phase: "morning", passes: false }, night: NEXT_TURN },
  verbs: {
    baja: { in_turn: EVENING, opens_window: true },
    termina: { in_turn: ENDS_TURN, out_of_turn: ENDS_TURN },
    sin_preguntar: { only_closes_window: true },
    empate: { ends_asalto: true },
  },
};

const PRINTED = { agresor: 2, defensor: null, vitalidad: 3 };
const BATTLE = {
  cards: { 1: ["Monje", "A"], 2: ["Espada", "A"], 3: ["Lobo", "B"] },
  board: { "A.tablero": [1], "B.tablero": [3], 1: { joined: [[2, false]] }, 3: { joined: [] } },
};

/** Each queued item is a line, or a line and what it says. */
function after(scene, ...queued) {
  const items = queued.map((each, at) => {
    const [line, says] = [each].flat();
    return { id: `queued-${at}`, body: line ? { line } : {}, says };
  });
  const cardNamed = (nombre) => (nombre === "Discarded" ? undefined : { nombre, printed: PRINTED });
  return outlookOf(scene.story ? scene : sceneOf({ phase: "morning", ...scene }), items, cardNamed, "");
}

const turnOf = ({ mover, phase }) => `${mover} ${phase}`;

test("with nothing queued it is the scene", () => {
  const outlook = after({ phase: "night", windows: ["B"], awaited: { name: "Monje" } });
  assert.deepEqual(
    [outlook.isCurrent, turnOf(outlook), outlook.windows, outlook.resolving],
    [true, "A night", ["B"], "Monje"],
  );
});

test("a turn that is ending is already the next player's", () => {
  assert.equal(turnOf(after({ phase: "night", mover: "B" })), "B morning");
});

for (const [phase, lines, expected] of [
  ["morning", ['A baja "Rata" en agresor'], "A evening"],
  ["morning", ['B baja "Rata" en agresor'], "A morning"],
  ["evening", ['A baja "Rata" en agresor'], "A evening"],
  ["dawn", ['A baja "Rata" en agresor'], "A evening"],
  ["night", ['B baja "Rata" en agresor'], "B evening"],
  ["evening", ["B termina"], "B morning"],
  ["evening", ["A termina", 'B baja "Rata" en agresor', "B termina"], "A morning"],
  ["evening", [" ! a  Termína"], "B morning"],
  ["morning", ["A avanza", "A constructor", "termina", "???"], "A morning"],
])
  test(`in the ${phase}, ${lines.join(" / ")} leads to ${expected}`, () => {
    assert.equal(turnOf(after({ phase }, ...lines)), expected);
  });

test("an Asalto ends, the players swap, and the next begins on an empty Tablero", () => {
  const lines = ["Empate del asalto por decisión", "B apoyo: sin cambios"];
  const between = after(BATTLE, ...lines);
  assert.deepEqual([between.underWay, between.swapped], [false, ["B"]]);
  const next = after(BATTLE, ...lines, "Asalto 2: empieza B");
  assert.deepEqual([next.underWay, next.asalto, turnOf(next), next.swapped], [true, 2, "B morning", []]);
  assert.deepEqual(next.view.board["A.tablero"], []);
});

test("after a gap it is the position that was built, past a phase that passes by itself", () => {
  const side = { vida: 7, recursos: {}, sepultura: [], mano: null, tangible: null, intangible: null };
  const cards = [{ name: "Rata", printed: PRINTED, owner: "B", area: "defensor", joined: [] }];
  const position = { asalto: 2, turn: 5, active: "B", phase: "night", score: {}, sides: { A: side, B: side }, cards };
  const outlook = after(BATTLE, ["Asalto 2: hueco; Turno: 5; Juega: B; Fase: night", { position }]);
  const { board, match } = outlook.view;
  assert.deepEqual([outlook.asalto, turnOf(outlook), board["A.vida"]], [2, "A morning", 7]);
  assert.deepEqual(
    board["B.tablero"].map((id) => match.cardName(id)),
    ["Rata"],
  );
});

test("an undo puts the turn back, and takes away the card that the move stood", () => {
  const restores = { mover: "B", phase: "evening", asalto: 1, underWay: true };
  const outlook = after({ ...BATTLE, winner: "A" }, [null, { restores, leaves: 3 }]);
  assert.deepEqual([turnOf(outlook), outlook.underWay, outlook.view.board["B.tablero"]], ["B evening", true, []]);
});

for (const [release, who] of [
  ["this release", { player: "A" }],
  ["an earlier one, which told only the window", { window: "B" }],
])
  test(`a card that is played stands as a ghost, in a queue of ${release}`, () => {
    const scene = sceneOf({ phase: "morning", ...BATTLE });
    const { view, played } = after(scene, ['A baja "Rata" en defensor', { ...who, name: "Rata", stands: "defensor" }]);
    assert.deepEqual(view.board["A.tablero"], [1, "queued-0"]);
    assert.deepEqual([view.board["queued-0"].area, view.marks["queued-0"], played.A], ["defensor", "ghost", ["Rata"]]);
    assert.deepEqual(after(scene).view.board["A.tablero"], [1], "the confirmed board is left as it was");
  });

test("a card that was added and then discarded from the queue does not stand", () => {
  const { view } = after({}, ['A baja "Discarded" en agresor', { window: "B", name: "Discarded", stands: "agresor" }]);
  assert.deepEqual(view.board["A.tablero"], []);
});

test("a joined card leaves its host, and a standing one changes sides", () => {
  const { board } = after(BATTLE, ["A aplica", { leaves: 2 }], ["A aplica", { player: "A", takes: 3 }]).view;
  assert.deepEqual([board[1].joined, board["A.tablero"], board["B.tablero"]], [[], [1, 3], []]);
});

test("what a play leaves pending outlasts its window, but not the next play", () => {
  const says = { window: "B", fires: { name: "Rata" }, cause: { name: "Rata" }, resolves: "Rata" };
  const pending = (...later) => {
    const { windows, waiting, cause, resolving } = after({}, ['A baja "Rata" en agresor', says], ...later);
    return [windows, waiting, cause, resolving];
  };
  assert.deepEqual(pending(), [["B"], says.fires, says.cause, "Rata"]);
  assert.deepEqual(pending("B sin preguntar"), [[], says.fires, says.cause, "Rata"]);
  assert.deepEqual(pending(["A elige sí", { isAnswer: true }]), [[], null, null, "Rata"]);
  assert.deepEqual(pending("A termina"), [[], null, null, null]);
});

test("a window is opened only by a verb that the forecasts say opens one", () => {
  const lines = ['A baja "Rata" en agresor', 'B baja "Rata" en agresor', 'A cambia "Rata"'];
  assert.deepEqual(
    lines.map((line) => windowAfter(line)),
    ["B", "A", undefined],
  );
});

test("a card's name is not taken for a verb", () => {
  assert.deepEqual(startOf('A baja "Muerte por decisión" en agresor'), { verb: "baja", player: "A" });
});
