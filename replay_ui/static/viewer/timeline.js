// @ts-nocheck
/** Both players' VIDA over the whole match, with findings and disputes marked, under a slider. */

import { button, classes, el, icon, svg } from "../shared/dom.js";
import { updateChildren } from "../shared/update.js";

const HEIGHT = 100;

function curve(match, player, top) {
  const points = match.steps.map(({ last, number }) => {
    const vida = Math.max(0, match.boards[last][`${player}.vida`]);
    return `${number ? `H${number}V` : "M0 "}${(HEIGHT * (1 - vida / top)).toFixed(1)}`;
  });
  return svg("path", { class: `curve player-${player}`, d: points.join("") });
}

export function drawTimeline(root, viewer) {
  const { match } = viewer;
  const width = Math.max(1, match.steps.length - 1);
  const top = match.boards.reduce((most, board) => Math.max(most, board["A.vida"], board["B.vida"]), 30);
  const place = (node, index) => {
    node.style.left = `${(100 * match.stepOf[index].number) / width}%`;
    return node;
  };
  const tick = (index) => {
    const className = classes("tick", { late: match.stepOf[index].number > 0.85 * width });
    const label = match.word("when_asalto", match.boards[index].moment);
    return place(el("span", { class: className, "aria-hidden": "true" }, label), index);
  };
  const slider = el("input", {
    type: "range",
    min: 0,
    max: match.steps.length - 1,
    "aria-label": match.word("timeline"),
    "data-key": "slider",
    oninput: ({ target }) => viewer.visit(match.steps[target.valueAsNumber].last),
  });
  const flags = ["finding", "question", "dispute"].flatMap((kind) =>
    match.stops[kind].map((index) => {
      const label = match.frames[index].text;
      return place(
        button(
          `pin is-${kind}`,
          () => viewer.visit(index),
          { "aria-label": label, title: label, "data-key": `pin ${index}` },
          icon(kind),
        ),
        index,
      );
    }),
  );
  updateChildren(
    root,
    svg(
      "svg",
      { viewBox: `0 -4 ${width} ${HEIGHT + 8}`, preserveAspectRatio: "none", "aria-hidden": "true" },
      curve(match, "A", top),
      curve(match, "B", top),
    ),
    ...match.indexes((frame) => frame.kind === "asalto").map(tick),
    slider,
    ...flags,
  );
}

/** Moves the slider to a frame. */
export function markTimeline(root, match, index) {
  const slider = root.querySelector("input");
  const board = match.boards[index];
  const step = match.word("step_of", { number: match.stepOf[index].number, total: match.steps.length - 1 });
  slider.value = match.stepOf[index].number;
  slider.setAttribute(
    "aria-valuetext",
    `${step}: ${match.names.A} ${board["A.vida"]}, ${match.names.B} ${board["B.vida"]}`,
  );
}
