// @ts-nocheck
/** Buttons, keys and swipes. */

import { byId } from "../shared/dom.js";

const UNIT_KEYS = { h: "fact", j: "move", f: "phase", t: "turn", a: "asalto" };
const JUMP_KEYS = { v: "window", m: "death", x: "finding", q: "question", d: "dispute", l: "reading" };
const SWIPE_PIXELS = 50;

function actionFor(viewer, { key, shiftKey, target }) {
  const letter = key.toLowerCase();
  const direction = shiftKey ? -1 : 1;
  if (Object.hasOwn(UNIT_KEYS, letter)) return () => viewer.step(direction, UNIT_KEYS[letter]);
  if (Object.hasOwn(JUMP_KEYS, letter)) return () => viewer.jump(JUMP_KEYS[letter], direction);
  if (key === " " && target.closest("button, summary, select")) return undefined;
  return {
    ArrowRight: () => viewer.step(1, shiftKey && "fact"),
    ArrowLeft: () => viewer.step(-1, shiftKey && "fact"),
    Home: () => viewer.visit(0),
    End: () => viewer.visit(viewer.match.last),
    " ": () => viewer.togglePlay(),
    "/": () => byId("search").focus(),
    Escape: () => viewer.followed && viewer.follow(null),
  }[key];
}

function listenToKeys(viewer) {
  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches('input:not([type="range"]), textarea');
    if (typing || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const action = actionFor(viewer, event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}

function listenToSwipes(viewer) {
  let start;
  byId("board").addEventListener("pointerdown", (event) => {
    start = event.pointerType === "touch" && !event.target.closest(".hand, .recursos, .notices") ? event : null;
  });
  byId("board").addEventListener("pointerup", (event) => {
    if (!start) return;
    const across = event.clientX - start.clientX;
    if (Math.abs(across) > Math.max(SWIPE_PIXELS, 2 * Math.abs(event.clientY - start.clientY)))
      viewer.step(across < 0 ? 1 : -1);
  });
}

export function offerJumps(viewer) {
  byId("jumps").hidden = Object.values(JUMP_KEYS).every((kind) => !viewer.match.stops[kind].length);
  for (const kind of Object.values(JUMP_KEYS)) {
    const count = viewer.match.stops[kind].length;
    const chip = document.querySelector(`[data-jump="${kind}"]`);
    chip.hidden = !count;
    chip.querySelector("b").textContent = count;
    chip.onclick = () => viewer.jump(kind, 1);
    const option = byId("unit").querySelector(`[value="${kind}"]`);
    option.hidden = option.disabled = !count;
  }
}

export function connectControls(viewer) {
  const clicks = {
    first: () => viewer.visit(0),
    back: () => viewer.step(-1),
    forward: () => viewer.step(1),
    last: () => viewer.visit(viewer.match.last),
    play: () => viewer.togglePlay(),
    flip: () => viewer.flip(),
    unfollow: () => viewer.follow(null),
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
  byId("search").addEventListener("focus", () => byId("log").scrollIntoView({ block: "nearest" }));
  byId("search").addEventListener("input", (event) => viewer.search(event.target.value));
  // On a phone these lie below the board, which is what the tap was meant to show.
  document.addEventListener("click", (event) => {
    if (event.target.closest(".log .said, dialog .said, [data-jump], #flip")) window.scrollTo(0, 0);
    // The offline file's rules are on this page, where an open sheet would lie over them.
    if (event.target.closest('dialog a[href^="#"]')) byId("sheet").close();
  });
  window.addEventListener("resize", () => viewer.draw());
  offerJumps(viewer);
  listenToKeys(viewer);
  listenToSwipes(viewer);
}
