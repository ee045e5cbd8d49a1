/** One standing card, with those joined to it. */

import { button, classes, el, icon, signed } from "./dom.js";

export const STATS = ["agresor", "defensor", "vitalidad"];

/** How far a stat is from its printed value. */
export function drift(card, printed, stat) {
  return card[stat] === null ? 0 : card[stat] - (printed[stat] ?? 0);
}

export function states(match, card) {
  return [
    card.cadaver && match.word("cadaver"),
    card.infected && match.word("infected"),
    ...card.keywords.map((keyword) => match.word(`keyword.${keyword}`)),
  ].filter(Boolean);
}

function statCell(match, card, printed, stat) {
  const by = drift(card, printed, stat);
  return el(
    "span",
    { class: classes("stat", { up: by > 0, down: by < 0 }), "data-stat": stat },
    el("small", {}, match.word(`stat_short.${stat}`)),
    el("b", {}, card[stat] ?? "–"),
    by !== 0 && el("s", {}, printed[stat] ?? 0),
  );
}

function describe(match, name, card, role) {
  const stats = [...STATS, "damage"].filter((stat) => card[stat] !== null);
  const numbers = card.cadaver ? [] : stats.map((stat) => `${match.word(`stat.${stat}`)} ${card[stat]}`);
  return [name, ...numbers, ...states(match, card), role && match.word(role)].filter(Boolean).join(", ");
}

function nameplate(name) {
  const plate = el("span", { class: "name" }, name);
  // The stylesheet shrinks the name until its longest word fits the card.
  plate.style.setProperty("--letters", Math.max(...name.split(" ").map((word) => word.length)));
  return plate;
}

function badges(match, card) {
  return el(
    "span",
    { class: "marks" },
    card.infected && el("span", { class: "mark infected", title: match.word("infected") }, icon("infected")),
    card.keywords.map((keyword) =>
      el("span", { class: "mark", title: match.word(`keyword.${keyword}`) }, icon(keyword)),
    ),
  );
}

function joinedTab({ match, changes, open, marks }, [id, isRecipiente]) {
  const label = `${match.word(isRecipiente ? "recipiente" : "joined")}: ${match.cardName(id)}`;
  const className = classes(`joined ${marks?.[id] ?? ""}`, {
    recipiente: isRecipiente,
    changed: changes.keys.has(String(id)),
  });
  return button(
    className,
    () => open.card(id),
    { "aria-label": label, title: label, "data-place": id },
    match.cardName(id),
  );
}

export function drawCard(scene, id) {
  const { match, board, changes, open, followed } = scene;
  const card = board[id];
  const name = match.cardName(id);
  const printed = match.printed[name];
  const role = ["attacker", "target"].find((each) => board.agresion[each] === id);
  const hurt = changes.sums[`${id}.damage`];
  const className = classes(`card ${printed.kind} ${scene.marks?.[id] ?? ""}`, {
    cadaver: card.cadaver,
    changed: changes.keys.has(String(id)),
    followed: followed === id,
    [role]: role,
  });
  const face = button(
    className,
    (event) => open.card(id, event.target.closest("[data-stat]")?.dataset.stat),
    { "aria-label": describe(match, name, card, role), "data-place": id },
    nameplate(scene.ordinal?.(id) ? `${name} (${scene.ordinal(id)})` : name),
    card.cadaver
      ? el("span", { class: "dead" }, `† ${match.word("cadaver")}`)
      : el(
          "span",
          { class: classes("stats", { crowded: STATS.map((stat) => card[stat]).join("").length > 4 }) },
          STATS.map((stat) => statCell(match, card, printed, stat)),
        ),
    card.damage > 0 &&
      el("span", { class: classes("damage", { fresh: hurt }), "data-stat": "damage" }, signed(-card.damage)),
    badges(match, card),
  );
  return el(
    "li",
    { class: classes("space", { lying: card.cadaver }) },
    face,
    card.joined.map((each) => joinedTab(scene, each)),
  );
}
