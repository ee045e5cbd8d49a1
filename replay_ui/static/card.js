/** One standing card, with those joined to it. */

import { button, classes, el, icon, signed } from "./dom.js";
import { numberMark, unreadMark } from "./unread.js";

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

function statCell({ match, doubt }, card, printed, stat) {
  const by = drift(card, printed, stat);
  return el(
    "span",
    { class: classes("stat", { up: by > 0, down: by < 0 }), "data-stat": stat },
    el("small", {}, match.word(`stat_short.${stat}`)),
    el("b", {}, card[stat] ?? "–"),
    card[stat] !== null && numberMark(match, doubt),
    by !== 0 && el("s", {}, printed[stat] ?? 0),
  );
}

function describe({ match, doubt }, name, card, role) {
  const stats = [...STATS, "damage"].filter((stat) => card[stat] !== null);
  const numbers = card.cadaver ? [] : stats.map((stat) => `${match.word(`stat.${stat}`)} ${card[stat]}`);
  const unread = [
    match.printed[name].unread && match.word("unread.card"),
    numbers.length && doubt.length && match.word("unread.numbers"),
  ];
  return [name, ...numbers, ...states(match, card), ...unread, role && match.word(role)].filter(Boolean).join(", ");
}

function nameplate(name) {
  const plate = el("span", { class: "name" }, name);
  // The stylesheet shrinks the name until its longest word fits the card.
  plate.style.setProperty("--letters", Math.max(...name.split(" ").map((word) => word.length)));
  return plate;
}

function badges(match, name, card) {
  return el(
    "span",
    { class: "marks" },
    unreadMark(match, name),
    card.infected && el("span", { class: "mark infected", title: match.word("infected") }, icon("infected")),
    card.keywords.map((keyword) =>
      el("span", { class: "mark", title: match.word(`keyword.${keyword}`) }, icon(keyword)),
    ),
  );
}

function joinedTab({ match, changes, open, marks }, [id, isRecipiente]) {
  const name = match.cardName(id);
  const unread = match.printed[name].unread ? `, ${match.word("unread.card")}` : "";
  const label = `${match.word(isRecipiente ? "recipiente" : "joined")}: ${name}${unread}`;
  const className = classes(`joined ${marks?.[id] ?? ""}`, {
    recipiente: isRecipiente,
    changed: changes.keys.has(String(id)),
  });
  return button(
    className,
    () => open.card(id),
    { "aria-label": label, title: label, "data-place": id },
    unreadMark(match, name),
    name,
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
    { "aria-label": describe(scene, name, card, role), "data-place": id },
    nameplate(scene.ordinal?.(id) ? `${name} (${scene.ordinal(id)})` : name),
    card.cadaver
      ? el("span", { class: "dead" }, `† ${match.word("cadaver")}`)
      : el(
          "span",
          { class: classes("stats", { crowded: STATS.map((stat) => card[stat]).join("").length > 4 }) },
          STATS.map((stat) => statCell(scene, card, printed, stat)),
        ),
    card.damage > 0 &&
      el("span", { class: classes("damage", { fresh: hurt }), "data-stat": "damage" }, signed(-card.damage)),
    badges(match, name, card),
  );
  return el(
    "li",
    { class: classes("space", { lying: card.cadaver }) },
    face,
    card.joined.map((each) => joinedTab(scene, each)),
  );
}
