// @ts-nocheck
/** A board that is only looked at. */

import { drawBoard } from "../../shared/board/board.js";

export function drawReadOnlyBoard(root, match, index, marks = {}) {
  const changes = { sums: {}, keys: new Set() };
  drawBoard(root, { match, board: match.boards[index], changes, marks, open: {}, near: "A" });
}
