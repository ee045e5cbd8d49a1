// @ts-nocheck
/** A board that is only looked at. */

import { drawBoard } from "./board.js";

export function drawStill(root, match, index, marks = {}) {
  const changes = { sums: {}, keys: new Set() };
  drawBoard(root, { match, board: match.boards[index], changes, marks, open: {}, near: "A" });
}
