import assert from "node:assert/strict";
import { test } from "node:test";
import { Match } from "../../../replay_ui/static/shared/match.js";
import { captionFrames } from "../../../replay_ui/static/viewer/caption.js";

function oneStep(...kinds) {
  return new Match({ frames: kinds.map((kind, at) => ({ at: [1, at], kind, changes: { moment: {} } })) });
}

test("a detail is told only while it is the frame shown", () => {
  const match = oneStep("move", "detail", "death");
  assert.deepEqual(
    [1, 2].map((index) => captionFrames(match, index).shown),
    [
      [0, 1],
      [0, 2],
    ],
  );
});

test("a long step drops its windows and then its oldest lines, never a finding or the last", () => {
  const match = oneStep("move", "finding", ...Array(7).fill("effect"), "window", "window");
  assert.deepEqual(captionFrames(match, 10), {
    shown: [0, 1, 3, 4, 5, 6, 7, 8, 10],
    dropped: [9, 2],
    spare: [3, 4, 5, 6, 7, 8],
  });
});
