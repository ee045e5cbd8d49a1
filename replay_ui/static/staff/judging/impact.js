// @ts-nocheck
/** Shows which matches a reading would have changed, before it can be published. */

import { Api } from "../../shared/api.js";
import { el } from "../../shared/dom.js";
import { fill } from "../../shared/text.js";

const form = document.getElementById("publish");
const root = document.getElementById("impact");
const [progress, status, list] = ["progress", "p", "ul"].map((tag) => root.querySelector(tag));
const api = new Api(`/tournaments/${form.dataset.tournament}`);
const say = (key, values) => fill(root.dataset[key], values);

function item({ match, move }, reading) {
  const { ronda, mesa } = root.dataset;
  const where = [match.ronda && `${ronda} ${match.ronda}`, match.mesa && `${mesa} ${match.mesa}`].filter(Boolean);
  const href = `/matches/${match.id}/compare?${new URLSearchParams({ reading })}`;
  return el(
    "li",
    { "data-match": match.id, "data-move": move },
    el("span", { class: "grow" }, `${match.names.A} – ${match.names.B}`, el("br"), el("small", {}, where.join(" · "))),
    el("a", { href: `/matches/${match.id}?at=${move}`, target: "_blank" }, say("move", { number: move })),
    el("a", { href, target: "_blank", "aria-label": reading, class: "tool" }, "⇄"),
  );
}

let latest;

async function measure() {
  const reading = form.elements.reading.value;
  const run = {};
  latest = run;
  root.hidden = !reading;
  list.replaceChildren();
  form.querySelector("button").disabled = Boolean(reading);
  for (let after = 0; reading && after !== null; ) {
    const found = await api.post("impact", { readings: Object.fromEntries([reading.split("=")]), after });
    if (latest !== run) return;
    list.append(...found.differing.map((each) => item(each, reading)));
    Object.assign(progress, { max: found.total, value: found.done });
    status.textContent = say("count", { ...found, differing: list.children.length });
    after = found.rest;
  }
  form.querySelector("button").disabled = false;
}

function start() {
  measure().catch(() => {
    status.textContent = root.dataset.failed;
  });
}

form.elements.reading.addEventListener("change", start);
start();
