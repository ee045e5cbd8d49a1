/** Keeps the viewer up with a match that is still being played. */

import { Api, keepAsking } from "./api.js";
import { offerJumps } from "./controls.js";
import { Match } from "./match.js";
import { viewer } from "./match-page.js";

const EVERY_MS = 400;

const { match, token } = document.getElementById("following-script").dataset;
const api = new Api(`/matches/${match}`, token);

keepAsking(async () => {
  const { version, near, rulesUrl, words } = viewer.match;
  const story = await api.get("story", { since: version });
  if (!story) return;
  viewer.replace(new Match({ ...story, near, rulesUrl, words }));
  offerJumps(viewer);
}, EVERY_MS);
