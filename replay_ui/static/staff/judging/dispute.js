// @ts-nocheck
/** A dispute's page and its report. */

import { byId } from "../../shared/dom.js";
import { Match } from "../../shared/match.js";
import "./correction-preview.js";
import { drawReadOnlyBoard } from "./read-only-board.js";

if (byId("board")) {
  const match = new Match(JSON.parse(byId("board-data").textContent));
  const draw = () => drawReadOnlyBoard(byId("board"), match, 0);
  for (const event of ["resize", "beforeprint", "afterprint"]) addEventListener(event, draw);
  draw();
}

// Overturning usually lets everything fall. The head judge can still untick any of it.
byId("ruling")?.addEventListener("change", ({ target }) => {
  if (target.name !== "outcome" || target.value === "amended") return;
  for (const box of document.querySelectorAll("#falls input")) box.checked = target.value === "overturned";
});
