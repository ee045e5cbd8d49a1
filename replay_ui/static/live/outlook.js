/** The last confirmed scene, with the little that the queued moves say of what comes after it. */

import { OPPONENT, PLAYERS } from "./page.js";
import { viewOfPosition } from "./position-data.js";
import { copyOf, isUnderWay, stand, viewOf } from "./views.js";

/**
 * An item's `says` may hold: `mover`, whose turn it leaves; `window`, whose window it opens; `names`, the cards that
 * it names; `stands`, a card that it puts on the Tablero; `asalto`, one that it starts; `ends`, if it ends one;
 * `swapped`, whose swaps it records; `position`, the one that it goes on from.
 */
export function outlookOf(scene, items, cardNamed, hint) {
  const confirmed = viewOf(scene.story, hint);
  const outlook = {
    view: items.length ? copyOf(confirmed) : confirmed,
    isCurrent: !items.length,
    mover: scene.mover,
    windows: scene.windows,
    asalto: confirmed.board.moment.asalto,
    underWay: isUnderWay(confirmed.board),
    swapped: scene.swapped,
    named: new Set(),
    played: { A: [], B: [] },
  };
  for (const { id, says = {} } of items) {
    outlook.mover = says.mover ?? outlook.mover;
    outlook.windows = says.window ? [says.window] : [];
    for (const name of says.names ?? []) outlook.named.add(name);
    if (says.window && says.names) outlook.played[OPPONENT[says.window]].unshift(says.names[0]);
    if (says.swapped) outlook.swapped = [...outlook.swapped, says.swapped];
    if (says.ends) outlook.underWay = false;
    if (says.asalto) {
      Object.assign(outlook, { asalto: says.asalto, underWay: true, swapped: [] });
      for (const player of PLAYERS) outlook.view.board[`${player}.tablero`] = [];
    }
    if (says.position) outlook.view = viewOfPosition(says.position, confirmed, cardNamed, hint);
    const card = says.stands && cardNamed(says.stands.name);
    if (card) {
      stand(outlook.view, id, says.stands.owner, card.nombre, card.printed, { area: says.stands.area });
      outlook.view.marks[id] = "ghost";
    }
  }
  return outlook;
}
