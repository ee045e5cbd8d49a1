// @ts-nocheck
/** Marks, for a judge, each step that a reading decided. It takes a replay for each reading, so it comes late. */

import { Api } from "../shared/api.js";
import { offerJumps } from "./controls.js";
import { viewer } from "./match-page.js";

const api = new Api(viewer.match.judgeUrl);
let [marks, askedUpTo] = [[], 0];

function show() {
  const { match } = viewer;
  const steps = match.steps.filter(({ seq }) => marks.some((mark) => mark.move === seq));
  match.stops.reading = steps.map((step) => step.last);
  viewer.markReadings(marks);
  offerJumps(viewer);
}

async function ask() {
  const { match } = viewer;
  const turn = match.stops.turn.slice(0, -1).findLast((index) => match.stepOf[index].seq < askedUpTo);
  const step = turn ? match.stepOf[turn].seq : 0;
  const found = await api.get("readings", { step });
  if (viewer.match !== match) return;
  marks = [...marks.filter((mark) => mark.move < step), ...found.marks.filter((mark) => mark.move >= step)];
  askedUpTo = match.steps.at(-1).seq;
  show();
}

addEventListener("match-replaced", () => ask().catch(() => {}));
ask().catch(() => {});
