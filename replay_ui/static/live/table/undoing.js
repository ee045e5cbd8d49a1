/** What a table's next undo takes back, which the page knows with no network. */

/**
 * @typedef {{ id: string, path: string, body: { line?: string }, tried?: boolean }} Queued
 * @typedef {{ line: string, restores: object, leaves: number | null }} Undoable
 */

const UNDOABLE = ["moves", "corrections", "permissions"];

/**
 * The move's `line`, which a correction has not; the item that it is if it is still `queued`; and the `item` that asks
 * the server to undo it. Null if there is nothing to undo.
 * @param {{ undoable: Undoable[] }} scene
 * @param {Queued[]} ahead the queue's items that the scene does not show yet
 */
export function nextUndo({ undoable }, ahead) {
  const queued = ahead.findLast((item) => UNDOABLE.includes(item.path));
  const confirmed = queued ? undefined : undoable[ahead.filter((item) => item.path === "undo").length];
  if (!queued && !confirmed) return null;
  const line = queued?.body.line ?? confirmed?.line;
  const says = { restores: confirmed?.restores, leaves: confirmed?.leaves };
  // With a count the server strikes a move, so that it never takes back other than what the button said.
  return { queued, line, item: { path: "undo", body: line ? { count: 1 } : {}, undoes: queued?.id, says } };
}
