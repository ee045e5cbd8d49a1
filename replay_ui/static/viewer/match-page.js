// @ts-nocheck
/** Starts the viewer on the match that the page carries. */

import "../shared/dialogs.js";
import { Match } from "../shared/match.js";
import { connectControls } from "./controls.js";
import { Viewer } from "./viewer.js";

export const viewer = new Viewer(new Match(JSON.parse(document.getElementById("match-data").textContent)));
connectControls(viewer);
