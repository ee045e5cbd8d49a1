// @ts-nocheck
/** Steps through the recorded moves on two boards at once. */

import { byId, el } from "../../shared/dom.js";
import { Match } from "../../shared/match.js";
import { updateChildren } from "../../shared/update.js";
import { drawReadOnlyBoard } from "./read-only-board.js";

const { moves, drawing, words } = JSON.parse(byId("compare-data").textContent);
const sides = Object.entries(drawing).map(([id, story]) => [id, new Match({ ...story, words })]);

let index = Math.max(
  0,
  moves.findIndex((move) => move.differences.length),
);

function draw() {
  const { move, line, differences = [] } = moves[index] ?? {};
  const marks = Object.fromEntries(differences.map(({ place }) => [place, "differs"]));
  const row = ({ what, recorded, other }) =>
    el("tr", {}, el("th", { scope: "row" }, what), el("td", {}, recorded), el("td", {}, other));
  byId("line").textContent = move ? `${move}. ${line}` : words.before_it_stops;
  updateChildren(
    byId("differences"),
    differences.length ? differences.map(row) : el("tr", {}, el("td", { colspan: 3 }, words.same)),
  );
  for (const [id, match] of sides) {
    const step = match.steps.find(({ seq }) => seq === move) ?? match.steps.at(-1);
    const told = match.frames.slice(step.first, step.last + 1).filter(({ kind }) => kind !== "detail");
    drawReadOnlyBoard(byId(id), match, step.last, marks);
    updateChildren(
      byId(`${id}-told`),
      told.map(({ text }) => el("li", {}, text)),
    );
  }
  byId("back").disabled = index <= 0;
  byId("forward").disabled = byId("last").disabled = index >= moves.length - 1;
}

function go(to) {
  index = Math.max(0, Math.min(moves.length - 1, to));
  draw();
}

byId("back").addEventListener("click", () => go(index - 1));
byId("forward").addEventListener("click", () => go(index + 1));
byId("last").addEventListener("click", () => go(moves.length));
addEventListener("keydown", ({ key }) => go(index + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0)));
addEventListener("resize", draw);
draw();
