/** For test_forecasts.py: reads matches as JSON, and prints what a page with no network expects of each move. */

import { readFileSync } from "node:fs";
import { outlookOf, page, sceneOf, turnAtRest, windowAfter } from "./scenes.js";

const { forecasts, moves } = JSON.parse(readFileSync(0, "utf-8"));
const expected = moves.map(({ readings, before, line }) => {
  page.forecasts = forecasts[readings];
  const outlook = outlookOf(sceneOf(before), [{ id: "queued", body: { line } }]);
  const window = windowAfter(line) ?? null;
  return { ...turnAtRest(outlook), asalto: outlook.asalto, underWay: outlook.underWay, window };
});
console.log(JSON.stringify(expected));
