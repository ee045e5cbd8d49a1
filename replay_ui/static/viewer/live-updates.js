// @ts-nocheck
/** Keeps the viewer up with a match that is still being played. */

import { Api, keepAsking, WAIT } from "../shared/api.js";
import { Match } from "../shared/match.js";
import { offerJumps } from "./controls.js";
import { viewer } from "./match-page.js";

const EVERY_MS = 400;

const { match, token } = document.getElementById("live-updates").dataset;
const api = new Api(`/matches/${match}`, token);

keepAsking(async () => {
  const old = viewer.match;
  const { version, near, rulesUrl, judgeUrl, words } = old;
  const step = old.lastQuietStep();
  const story = await api.get("story", { since: version, step: step.seq, wait: WAIT });
  if (!story) return;
  viewer.replace(new Match({ ...(story.from ? old.joinedAt(step, story) : story), near, rulesUrl, judgeUrl, words }));
  offerJumps(viewer);
}, EVERY_MS);
