/** What the menus of a table and of a seat both offer. */

import { PLAYERS, page, say } from "../page.js";
import { choose, confirmed } from "./sheet.js";

/**
 * Asks what `player` concedes, and gives its line.
 * @param {string} player
 * @param {boolean} isUnderWay whether an Asalto is being played
 */
export async function concession(player, isUnderWay) {
  const name = page.names[player];
  return choose(say("concedes", { name }), [
    isUnderWay && { label: say("the_asalto"), value: `${player} concede` },
    { label: say("the_partida"), value: `${player} concede la partida` },
  ]);
}

/**
 * Asks for the result that a judge has decided, and gives its line.
 * @param {boolean} isUnderWay
 */
export async function decision(isUnderWay) {
  /** @type {(what: string, of: string[]) => { label: string, value: string }[]} */
  const results = (what, of) => [
    ...PLAYERS.map((player) => ({
      label: say(`wins_${what}`, { name: page.names[player] }),
      value: `${player} gana ${of[0]} por decisión`,
    })),
    { label: say(`drawn_${what}`), value: `Empate ${of[1]} por decisión` },
  ];
  const choices = [
    ...(isUnderWay ? results("asalto", ["el asalto", "del asalto"]) : []),
    ...results("partida", ["la partida", "de la partida"]),
  ];
  const line = await choose(
    say("decision"),
    choices.map((choice) => ({ ...choice, className: "long" })),
  );
  await confirmed(choices.find((choice) => choice.value === line)?.label, say("set_result"));
  return line;
}

/** @param {{ near: string, draw(): void }} desk */
export function commonChoices(desk) {
  const flip = () => {
    desk.near = desk.near === "A" ? "B" : "A";
    desk.draw();
  };
  return [
    { label: say("flip"), value: flip },
    { label: say("precedents"), value: () => open(page.precedents) },
    page.proof && { label: say("proof"), value: () => open(page.proof) },
  ];
}
