/** The current step in words: its move, and as many of its latest facts as there is room for. */

import { el, setChildren } from "./dom.js";
import { drawLine } from "./lines.js";

const MOST_LINES = 6;

export function drawCaption(root, viewer) {
  const { match, index } = viewer;
  const upToNow = match.stops.fact.slice(match.stepOf[index].first, index + 1);
  const told = upToNow.filter((at) => at === index || match.frames[at].kind !== "detail");
  const move = told.find((at) => match.frames[at].kind === "move") ?? told[0];
  const latest = told.filter((at) => at > move).slice(-MOST_LINES);
  setChildren(
    root,
    [move, ...latest].map((at) => drawLine(viewer, at)),
  );
  const counter = el("small", { class: "tag" });
  const count = () => {
    const left = told.filter((at) => at >= move).length - root.children.length;
    counter.textContent = `+${left}`;
    counter.title = match.word("more_in_log", { number: left });
    if (left) root.firstChild.lastChild.before(counter);
  };
  count();
  while (root.children.length > 2 && root.scrollHeight > root.clientHeight) {
    root.children[1].remove();
    count();
  }
  root.scrollTop = root.scrollHeight;
}
