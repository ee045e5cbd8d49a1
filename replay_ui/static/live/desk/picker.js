// @ts-nocheck
/** Picking a card by a few letters of its name, and adding one that the card file lacks. */

import { STATS } from "../../shared/board/card.js";
import { button, el, setChildren } from "../../shared/dom.js";
import { normalise } from "../../shared/text.js";
import { page, say, term } from "../page.js";
import { form, sheet } from "./sheet.js";

const MOST_SHOWN = 40;
const MOST_MS_TO_WAIT = 1500;
const KINDS = ["entidad", "jefe", "intangible", "estructura", "herramienta", "milagro", "maldicion"];

export function quote(name) {
  return /["“”]/.test(name) ? `«${name.replace(/[«»]/g, "")}»` : `"${name}"`;
}

/** A name as the server will spell it. */
function tidy(name) {
  return name
    .replace(/\s+/g, " ")
    .replace(/[\p{Cc}\p{Cf}]/gu, "")
    .replace(/ +/g, " ")
    .trim()
    .normalize("NFC");
}

/** The card file's cards, and those in the queue, which can be played before the server has read them. */
export function cardNamed(desk, name) {
  const added = desk.queue.items.findLast((item) => item.body?.card?.nombre === name)?.body.card;
  if (!added) return Object.hasOwn(desk.cards.byName, name) ? desk.cards.byName[name] : undefined;
  const blank = desk.cards.blanks[added.tipo];
  const stats = Object.fromEntries(STATS.map((stat) => [stat, added[stat] ?? null]));
  const unread = added.habilidades ? [added.habilidades] : [];
  const ways = blank.ways.map((way) => (way.activates ? { ...way, unread: added.habilidades } : way));
  return { ...blank, nombre: name, quoted: quote(name), ways, unread, printed: { ...blank.printed, ...stats } };
}

export function allNames(desk) {
  const queued = desk.queue.items.map((item) => item.body?.card?.nombre).filter(Boolean);
  return [...new Set([...queued, ...Object.keys(desk.cards.byName)])];
}

export async function askForCard(card = {}, problem = null) {
  const number = (stat) => ({ name: stat, label: term(`stat.${stat}`), type: "number", min: 0, max: 999999 });
  const fields = [
    { name: "nombre", label: say("card.name"), required: true, pattern: ".*\\S.*", maxlength: 200, wide: true },
    { name: "tipo", label: say("card.kind"), options: KINDS.map((kind) => [term(`kind.${kind}`), kind]), wide: true },
    ...STATS.map(number).map((field) =>
      field.name === problem ? { ...field, help: say("card.needs_vitalidad") } : field,
    ),
    { name: "genera", label: term("genera"), placeholder: "2 fe", maxlength: 200 },
    { name: "costo", label: term("costo"), placeholder: "1 alma", maxlength: 200 },
    { name: "especie", label: say("card.especie"), maxlength: 200 },
    { name: "bandera", label: say("card.bandera"), maxlength: 200 },
    { name: "habilidades", label: say("card.text"), help: say("card.text_help"), rows: 3, maxlength: 5000, wide: true },
  ];
  const filled = fields.map((field) => ({ ...field, value: card[field.name] }));
  const typed = Object.entries(await form(say("add_card"), filled, say("card.add"))).filter(([, value]) =>
    value.trim(),
  );
  const body = Object.fromEntries(typed.map(([name, value]) => [name, STATS.includes(name) ? +value : value.trim()]));
  body.nombre = tidy(body.nombre);
  if (page.forecasts.kinds[body.tipo].stands && body.vitalidad === undefined) return askForCard(body, "vitalidad");
  return { body: { card: body, unless_played: true }, label: say("card.added", { name: body.nombre }) };
}

export async function addCard(desk, card) {
  const item = await askForCard(card);
  desk.send({ path: "cards", free: true, ...item });
  // With a network, the server's reading of its text is here in a moment, and says what the card must be asked.
  const isWaiting = () =>
    desk.queue.items.some((each) => each.path === "cards" && !each.refusal) && !desk.connection.offline;
  for (let waited = 0; waited < MOST_MS_TO_WAIT && isWaiting(); waited += 50)
    await new Promise((done) => setTimeout(done, 50));
  return item.body.card.nombre;
}

export function matching(names, typed) {
  const wanted = normalise(typed).trim();
  const rank = (name) => (normalise(name).startsWith(wanted) ? 0 : normalise(name).includes(` ${wanted}`) ? 1 : 2);
  const found = names.filter((name) => wanted.split(/\s+/).every((word) => normalise(name).includes(word)));
  return found.sort((one, other) => rank(one) - rank(other));
}

/**
 * A sheet with a search field. `results(typed, answer)` draws what it finds, and Enter takes the first button of that.
 * `beside(answer)` draws what goes with the field.
 */
export function searchSheet(title, results, beside) {
  const build = (answer) => {
    const hint = say("type_letters");
    const list = el("div", { class: "menu names" }, results("", answer));
    const oninput = ({ target }) => setChildren(list, results(target.value.trim(), answer));
    const onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      list.querySelector("button")?.click();
    };
    const field = { type: "search", "aria-label": hint, placeholder: hint, autocomplete: "off", oninput, onkeydown };
    return [el("div", { class: "fields" }, el("input", field), beside?.(answer)), list];
  };
  return sheet(title, build, true);
}

/**
 * Asks for a card's name. `likely` are offered before anything is typed. `others` are choices that are no card, whose
 * values have an `end`.
 */
export async function pickCard(desk, title, likely = [], others = []) {
  const names = [...new Set([...likely, ...allNames(desk)])];
  const results = (typed, answer) => {
    const found = typed ? matching(names, typed) : likely;
    const mayAdd =
      typed && !page.hasSeats && !page.scratch && !found.some((name) => normalise(name) === normalise(typed));
    return [
      ...found.slice(0, MOST_SHOWN).map((name) => button("action", () => answer(name), {}, name)),
      mayAdd && button("action", () => answer({ nombre: typed }), {}, say("add_named", { name: typed })),
    ];
  };
  const beside = (answer) =>
    others.map(({ label, value, className = "" }) => button(`action ${className}`, () => answer(value), {}, label));
  const picked = await searchSheet(title, results, beside);
  return typeof picked === "string" || picked.end ? picked : addCard(desk, picked);
}
