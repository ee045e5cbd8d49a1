// @ts-nocheck
/** The sheet of effects that can be entered by hand. */

import { el } from "../../shared/dom.js";
import { normalise } from "../../shared/text.js";
import { page, say } from "../page.js";
import { buttons, sheet } from "./sheet.js";

const MOST_SUGGESTED = 6;

/** The effects that a text's words bring to mind, in its order. It is a guess, which only saves looking for them. */
function suggested(effects, text) {
  const places = effects.map((effect) => [effect, effect.cues ? normalise(text).search(effect.cues) : -1]);
  const found = places.filter(([, at]) => at >= 0).sort(([, one], [, other]) => one - other);
  return found.slice(0, MOST_SUGGESTED).map(([effect]) => effect);
}

/**
 * Asks which effect to enter. `cause` is the card whose effect it is, with the `text` that nobody has read for acta.
 */
export function pickEffect(desk, player, cause) {
  const { effects } = desk.cards;
  const title = say("effect_of", { name: cause ? `${cause.name} (${page.names[player]})` : page.names[player] });
  const choice = (className) => (effect) => ({ label: effect.label, value: effect, className });
  const likely = suggested(effects, cause?.text ?? "");
  return sheet(title, (answer) => {
    const groups = [...new Set(effects.map((effect) => effect.group))].map((group) => [
      el("h3", {}, group),
      buttons(effects.filter((effect) => effect.group === group).map(choice("")), answer),
    ]);
    const first = likely.length > 0 && buttons(likely.map(choice("primary")), answer);
    return el("div", { class: "effects" }, cause?.text && el("p", {}, cause.text), first, groups);
  });
}
