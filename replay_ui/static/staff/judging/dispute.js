// @ts-nocheck
/** A dispute's page and its report. */

import { byId } from "../../shared/dom.js";
import { Match } from "../../shared/match.js";
import { drawReadOnlyBoard } from "./read-only-board.js";

if (byId("board")) {
  const match = new Match(JSON.parse(byId("board-data").textContent));
  const draw = () => drawReadOnlyBoard(byId("board"), match, 0);
  for (const event of ["resize", "beforeprint", "afterprint"]) addEventListener(event, draw);
  draw();
}

byId("print")?.addEventListener("click", () => print());

// Overturning usually lets everything fall. The head judge can still untick any of it.
byId("ruling")?.addEventListener("change", ({ target }) => {
  if (target.name !== "outcome" || target.value === "amended") return;
  for (const box of document.querySelectorAll("#falls input")) box.checked = target.value === "overturned";
});

/** Each form is sent alone, so what was typed in the other is put back afterwards. */
const DRAFT = `acta.draft.${byId("hearing")?.action}`;
const texts = [...document.querySelectorAll("#hearing textarea, #ruling textarea")];
const nameOf = (field) => `${field.form.id}.${field.name}`;
const draft = JSON.parse(sessionStorage.getItem(DRAFT)) ?? {};
sessionStorage.removeItem(DRAFT);
for (const field of texts) field.value = draft[nameOf(field)] ?? field.value;

addEventListener("submit", ({ target }) => {
  const unsent = texts.filter((field) => field.form !== target && field.value !== field.defaultValue);
  sessionStorage.setItem(DRAFT, JSON.stringify(Object.fromEntries(unsent.map((each) => [nameOf(each), each.value]))));
});
