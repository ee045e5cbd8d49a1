/** What the words in a search box find: a match's frames, and a round's tables. */

import { normalise, soughtWords } from "./text.js";

/**
 * @typedef {{ at: number[], kind: string, text: string, rule?: string, note?: string }} Frame
 * @typedef {{ frames: Frame[], boards: { moment: Record<string, unknown> }[], words?: Record<string, string> }} Story
 */

/** What may be typed beside a number, by what it counts. The log's own "As. 2, T3" is among them. */
const UNITS = {
  asalto: /^as(a|al|alt|alto)?$/,
  turn: /^t(ur|urn|urno)?$/,
  move: /^(jugada|move)$/,
  mesa: /^(mesa|table)$/,
};
const BETWEEN_PLAYERS = ["vs", "v", "versus", "contra", "against", "x", "y", "e", "and", "-"];

/**
 * Parts a search into the numbers that it gives of these units, as in "asalto 2" or "t3", and its other words.
 * @param {string} typed
 * @param {(keyof typeof UNITS)[]} units
 */
function readSearch(typed, units) {
  /** @param {string} word */
  const unitOf = (word) => units.find((unit) => UNITS[unit].test(word));
  const words = soughtWords(typed).flatMap((word) => {
    const [, letters = "", digits = ""] = word.match(/^([a-z]+)(\d+)$/) ?? [];
    return unitOf(letters) ? [letters, digits] : [word];
  });
  /** @type {Record<string, number>} */
  const numbers = {};
  for (const unit of units) {
    const at = words.findIndex((word) => unitOf(word) === unit);
    const beside = [at + 1, at - 1].find((each) => /^\d+$/.test(words[each] ?? ""));
    if (at < 0 || beside === undefined) continue;
    numbers[unit] = Number(words[beside]);
    words.splice(Math.min(at, beside), 2);
  }
  return { numbers, words };
}

/** @type {WeakMap<Frame, string>} */
const texts = new WeakMap();

/** @param {Frame} frame */
function textOf(frame) {
  const text = texts.get(frame) ?? normalise(`${frame.text} ${frame.rule ?? ""} ${frame.note ?? ""}`);
  texts.set(frame, text);
  return text;
}

/**
 * The indexes of the frames that have every word, in their text or as a name of their kind, such as "muerte".
 * A number narrows them to its Asalto, turn or move, and alone it also finds the move that has it.
 * @param {Story} story
 * @param {string} typed
 */
export function findFrames({ frames, boards, words: names }, typed) {
  const { numbers, words } = readSearch(typed, ["asalto", "turn", "move"]);
  return frames.flatMap((frame, index) => {
    /** @type {Record<string, unknown>} */
    const when = { ...boards[index]?.moment, move: frame.at[0] };
    const kind = ` ${names?.[`found_by.${frame.kind}`] ?? ""}`;
    const fits =
      Object.entries(numbers).every(([unit, number]) => when[unit] === number) &&
      words.every((word) => textOf(frame).includes(word) || kind.includes(` ${word}`));
    return frame.kind !== "detail" && (fits || String(frame.at[0]) === typed) ? [index] : [];
  });
}

/**
 * Whether a table is found by its number and its players' names, as in "mesa 3" or "Inés vs Lucía".
 * @param {string} mesa
 * @param {string} names
 * @param {string} typed
 */
export function isTableFound(mesa, names, typed) {
  const { numbers, words } = readSearch(typed, ["mesa"]);
  /** @param {string} word */
  const fits = (word) =>
    soughtWords(mesa).includes(word) ||
    normalise(names).includes(word) ||
    UNITS.mesa.test(word) ||
    (words.length > 1 && BETWEEN_PLAYERS.includes(word));
  return words.every(fits) && (numbers.mesa === undefined || soughtWords(mesa).map(Number).includes(numbers.mesa));
}
