import "../../support/browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { allNames, cardNamed, matching, quote } from "../../../../replay_ui/static/live/desk/picker.js";

test("a name with quotes in it takes the other kind", () => {
  assert.deepEqual(["Monje", 'El "Rey"'].map(quote), ['"Monje"', '«El "Rey"»']);
});

test("names that begin with the letters come first, then those with a word that does", () => {
  const names = ["Calamar", "Gran Mártir", "Lobo", "Mártir"];
  assert.deepEqual(matching(names, " MAR"), ["Mártir", "Gran Mártir", "Calamar"]);
  assert.deepEqual(matching(names, "mar gr"), ["Gran Mártir"]);
});

test("a card that is still in the queue can be played", () => {
  const desk = {
    queue: { items: [{ body: { card: { nombre: "Nueva", tipo: "entidad", vitalidad: 3, habilidades: "Vuela" } } }] },
    cards: { byName: { Monje: {} }, blanks: { entidad: { ways: [], printed: { kind: "entidad" } } } },
  };
  assert.deepEqual(allNames(desk), ["Nueva", "Monje"]);
  const { quoted, unread, printed } = cardNamed(desk, "Nueva");
  assert.deepEqual([quoted, unread, printed.vitalidad, printed.agresor], ['"Nueva"', ["Vuela"], 3, null]);
  assert.equal(cardNamed(desk, "constructor"), undefined);
});
