import "../../support/browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { leftToTheTable } from "../../../../replay_ui/static/live/table/added-cards.js";

const ADDED = { id: "card", body: { card: { nombre: "Trueno", habilidades: "Uno.\n\nDos." } } };
const move = (line) => ({ id: line, body: { line } });
const PLAYED = [ADDED, move('A activa "Trueno"'), move("B pasa")];

for (const line of ['A aplica por "Trueno": Gana 1 de VIDA', 'a aplica: Inflige 1 de daño a "Lobo"'])
  test(`the card is given again, by hand and before it is played, for ${line}`, () => {
    const { item, before } = leftToTheTable(PLAYED, line);
    assert.deepEqual([item.body.card.guion, before], ["a mano\na mano", PLAYED[1].id]);
    assert.equal(leftToTheTable([ADDED, item, ...PLAYED.slice(1)], line), null);
  });

test("another card's effect, or any other move, leaves it to be read", () => {
  assert.equal(leftToTheTable(PLAYED, 'A aplica por "Oráculo": Gana 1 de VIDA'), null);
  assert.equal(leftToTheTable([...PLAYED, move('A activa "Oráculo"')], "A aplica: Gana 1 de VIDA"), null);
  assert.equal(leftToTheTable(PLAYED, 'A sepulta "Trueno"'), null);
});
