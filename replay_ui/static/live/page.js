// @ts-nocheck
/** What the server said of this page, and its words. */

export const page = JSON.parse(document.getElementById("play-data").textContent);
export const PLAYERS = ["A", "B"];
export const OPPONENT = { A: "B", B: "A" };

export function fill(text, values) {
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function say(key, values = {}) {
  return fill(page.words[key], values);
}

/** A word that the viewer uses too. */
export function term(key, values = {}) {
  return fill(page.terms[key], values);
}
