/** Just enough of a page and of a scene for `outlook.js` to run under node. */

const STATIC = "../../../../replay_ui/static";

globalThis.document = { getElementById: () => ({ textContent: "{}" }) };
export const { page } = await import(`${STATIC}/live/page.js`);
export const { outlookOf } = await import(`${STATIC}/live/table/outlook.js`);
export const { startOf, turnAtRest, windowAfter } = await import(`${STATIC}/live/table/forecasts.js`);

/** `board` adds to an empty one, and `cards` gives each id's name and owner. */
export function sceneOf({ active = "A", phase, asalto = 1, winner = null, board = {}, cards = {}, ...more }) {
  const changes = {
    moment: { asalto, turn: 3, active, phase },
    result: { score: { A: 0, B: 0 }, asalto: winner },
    ...{ "A.tablero": [], "B.tablero": [], "A.sepultura": [], "B.sepultura": [] },
    ...board,
  };
  const story = { frames: [{ at: [0], kind: "turn", changes }], cards, printed: {}, spent: [] };
  return { story, mover: active, windows: [], swapped: [], paused: null, awaited: null, ...more };
}
