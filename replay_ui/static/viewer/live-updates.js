// @ts-nocheck
/** Keeps the viewer up with a match that is still being played. */

import { Api, keepAsking, WAIT } from "../shared/api.js";
import { Match } from "../shared/match.js";
import { offerJumps } from "./controls.js";
import { viewer } from "./match-page.js";

const EVERY_MS = 400;

const { match, token } = document.getElementById("live-updates").dataset;
const api = new Api(`/matches/${match}`, token);

/** The latest step that began with nothing pending, from which the server can tell the rest by itself. */
function lastQuietStep({ steps, boards }) {
  const isQuiet = ({ chain, agresion, wait }) => !chain.length && !wait && (!agresion || agresion.stage === "result");
  return steps.findLast(({ first }) => !first || isQuiet(boards[first - 1]));
}

function joined(old, { first }, rest) {
  const [before, [head, ...others]] = [old.boards[first - 1], rest.frames];
  const gone = Object.keys(before).map((key) => [key, null]);
  const all = Object.entries({ ...Object.fromEntries(gone), ...head.changes });
  const changes = Object.fromEntries(
    all.filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key])),
  );
  return {
    ...rest,
    frames: [...old.frames.slice(0, first), { ...head, changes }, ...others],
    printed: { ...old.printed, ...rest.printed },
    rules: { ...old.rules, ...rest.rules },
  };
}

keepAsking(async () => {
  const old = viewer.match;
  const { version, near, rulesUrl, judgeUrl, words } = old;
  const step = lastQuietStep(old);
  const story = await api.get("story", { since: version, step: step.seq, wait: WAIT });
  if (!story) return;
  viewer.replace(new Match({ ...(story.from ? joined(old, step, story) : story), near, rulesUrl, judgeUrl, words }));
  offerJumps(viewer);
}, EVERY_MS);
