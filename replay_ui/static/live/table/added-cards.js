/** A card added with no network is unread to the page, and may turn out to be automatic. Its text must happen once. */

import { normalise } from "../../shared/text.js";
import { say } from "../page.js";
import { startOf } from "./forecasts.js";

/**
 * @typedef {{ nombre: string, habilidades?: string, guion?: string }} AddedCard
 * @typedef {{ id: string, body: { line?: string, card?: AddedCard } }} Item
 */

/** @param {string} line */
function namesIn(line) {
  return [...normalise(line).matchAll(/"([^"]*)"|«([^»]*)»|“([^”]*)”/g)].map(
    (found) => found[1] ?? found[2] ?? found[3],
  );
}

/**
 * The card whose effect a line enters by hand: the one that it is `por`, or else that of the last play.
 * @param {string} line
 * @param {string[]} earlier
 */
function causeOf(line, earlier) {
  if (/aplica\s+por\b/i.test(line)) return namesIn(line)[0];
  return earlier.flatMap((each) => (startOf(each).verb === "aplica" ? [] : namesIn(each).slice(0, 1))).at(-1);
}

/**
 * The request that gives a card with all of its text left to the table.
 * @param {{ card: AddedCard }} given the body that gave it before
 */
export function byHandCard(given) {
  const { card } = given;
  const abilities = (card.habilidades ?? "").split(/[|\n]/).filter((text) => text.trim());
  const body = { ...given, card: { ...card, guion: abilities.map(() => "a mano").join("\n") } };
  return { path: "cards", body, label: say("card.by_hand", { name: card.nombre }), free: true };
}

/**
 * If a line enters by hand the effect of a card that is still in the queue: the `item` that gives that card again, with
 * its text left to the table, and the id `before` which it must go.
 * @param {Item[]} items
 * @param {string} line
 */
export function leftToTheTable(items, line) {
  if (startOf(line).verb !== "aplica") return null;
  const lines = items.map(({ body }) => body.line ?? "");
  const name = causeOf(line, lines);
  const added = items.findLastIndex(({ body }) => body.card && normalise(body.card.nombre) === name);
  const card = items[added]?.body.card;
  if (!card?.habilidades || card.guion) return null;
  return { item: byHandCard({ ...items[added].body, card }), before: items[added + 1]?.id };
}
