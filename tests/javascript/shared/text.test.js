import assert from "node:assert/strict";
import { test } from "node:test";
import { fill, normalise } from "../../../replay_ui/static/shared/text.js";

test("text is compared without case or accents", () => {
  assert.equal(normalise("Mártir AGRESIÓN"), "martir agresion");
});

test("a value is put in as it is, even if it looks like a blank or a pattern", () => {
  assert.equal(fill("{name}: {number}", { name: "{number} $&", number: 0 }), "{number} $&: 0");
});
