import assert from "node:assert/strict";
import { test } from "node:test";
import { normalise } from "../../../replay_ui/static/shared/text.js";

test("text is compared without case or accents", () => {
  assert.equal(normalise("Mártir AGRESIÓN"), "martir agresion");
});
