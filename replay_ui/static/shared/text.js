/** Text for comparing and for showing. */

/**
 * Lower case with no accents, for comparing.
 * @param {string} text
 */
export function normalise(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * Puts each value in place of its `{name}`.
 * @param {string} text
 * @param {Record<string, unknown>} values
 */
export function fill(text, values) {
  return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * The words of a search, normalised, and without the punctuation around them.
 * @param {string} typed
 */
export function soughtWords(typed) {
  const words = normalise(typed).match(/\S+/g) ?? [];
  return words.map((word) => word.replace(/^[\p{Pi}"'¿¡(]+|[\p{Pf}"',;:.?!)]+$/gu, "") || word);
}
