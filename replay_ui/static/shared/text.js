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
