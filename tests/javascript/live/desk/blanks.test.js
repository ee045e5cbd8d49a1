import "../../support/browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { Blanks } from "../../../../replay_ui/static/live/desk/blanks.js";
import { page } from "../../../../replay_ui/static/live/page.js";

// Each word is its own key.
page.words = new Proxy({}, { get: (_, key) => key });

const CARDS = {
  1: ["Monje", "A"],
  2: ["Rata", "A"],
  3: ["Rata", "A"],
  4: ["Monje", "B"],
  5: ["Lobo", "B"],
  6: ["Muro", "B"],
  7: ["Muro", "B"],
};
const view = () => ({
  match: { cards: CARDS, cardName: (id) => CARDS[id][0], references: { 7: { name: '"Muro"', zone: "en sepultura" } } },
  board: { "A.tablero": [1, 2, 3], "B.tablero": [4, 5], "A.sepultura": [], "B.sepultura": [6, 7] },
});

/** The line that A's taps make. A number is a card on the board, `{ player }` a VIDA, and a string a button's label. */
async function lineOf(way, ...taps) {
  const ask = async (question) => {
    const tap = taps.shift();
    if (typeof tap === "string") return question.choices.find(({ label }) => label === tap).value;
    // As on the desk, a tap that answers nothing leaves the question open.
    return (tap.player ? question.player(tap.player) : question.card(tap)) || ask(question);
  };
  const line = await new Blanks({ ask }, { player: "A", title: "", view }).line(way);
  assert.deepEqual(taps, []);
  return line;
}

const standing = (more) => ({ kind: "card", zone: "standing", label: "", ...more });
const several = (least, most) => standing({ kind: "cards", part: "chosen", least, most });

test("a card is named with only as much as tells it from the others", () => {
  const blanks = new Blanks({}, { player: "A", view });
  assert.deepEqual(
    [5, 4, 3, 7].map((id) => blanks.reference(id)),
    ['"Lobo"', '"Monje" de B', '"Rata" (2)', '"Muro" de B en sepultura (2)'],
  );
});

test("a target is the opponent's unless the line says otherwise, and can be a player", async () => {
  const way = { line: "agrede a {0}", asks: [{ kind: "target", label: "" }] };
  assert.equal(await lineOf(way, 4), 'A agrede a "Monje"');
  assert.equal(await lineOf(way, 1), 'A agrede a "Monje" de A');
  assert.equal(await lineOf(way, { player: "B" }), "A agrede a B");
});

test("several cards end at the most or when the scribe says, and none is taken twice", async () => {
  const way = { line: "usa{0}", asks: [several(1, 2)] };
  assert.equal(await lineOf(way, 5, 5, 2), 'A usa sobre "Lobo", "Rata" (1)');
  assert.equal(await lineOf(way, 5, "only_these"), 'A usa sobre "Lobo"');
});

test("`sobre` comes once, before the first choice that has a card", async () => {
  const way = { line: "usa{0}{1}", asks: [several(0, 1), several(0, 1)] };
  assert.equal(await lineOf(way, 5, 2), 'A usa sobre "Lobo", "Rata" (1)');
  assert.equal(await lineOf(way, "no_card", 2), 'A usa sobre "Rata" (1)');
  assert.equal(await lineOf(way, "no_card", "no_card"), "A usa");
});

test("options are written in the card's order, and their choices asked in it", async () => {
  const options = ["uno", "dos", "tres"].map((label) => ({ label, asks: [several(1, 1)] }));
  const way = { line: "usa{0}", asks: [{ kind: "options", options, most: 2, shared: [0, 0] }] };
  assert.equal(await lineOf(way, "tres", "uno", 5, 2), 'A usa opción 1 y 3 sobre "Lobo", "Rata" (1)');
});

test("a choice that two options share is asked once", async () => {
  const options = ["uno", "dos"].map((label) => ({ label, asks: [several(1, 1)] }));
  const way = { line: "usa{0}", asks: [{ kind: "options", options, most: 2, shared: [1, 0] }] };
  assert.equal(await lineOf(way, "uno", "dos", 5), 'A usa opción 1 y 2 sobre "Lobo"');
});

test("a number agrees with its unit, and a change says its sign in words", async () => {
  const draws = { line: "roba {0}", asks: [{ kind: "number", unit: ["carta", "cartas"] }] };
  assert.deepEqual([await lineOf(draws, "1"), await lineOf(draws, "3")], ["A roba 1 carta", "A roba 3 cartas"]);
  const changes = { line: "{0}", asks: [{ kind: "change", texts: ["gana", "pierde"] }] };
  assert.deepEqual([await lineOf(changes, "+2"), await lineOf(changes, "−4")], ["A gana 2", "A pierde 4"]);
});
