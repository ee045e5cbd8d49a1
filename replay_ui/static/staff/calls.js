// @ts-nocheck
/** The queue of open calls, kept up to date. */

import { Api, keepAsking, Refusal } from "../shared/api.js";
import { el, icon } from "../shared/dom.js";
import { updateChildren } from "../shared/update.js";

const EVERY_MS = 2000;

const root = document.getElementById("calls");
const api = new Api("");

function waited(since, now) {
  const minutes = Math.floor((Date.parse(now) - Date.parse(since)) / 60000);
  return minutes < 90 ? `${minutes} min` : `${Math.round(minutes / 60)} h`;
}

async function show() {
  const { calls, now } = await api.get("calls");
  const { title, mesa: table, caller, none } = root.dataset;
  const links = calls.map(({ match, dispute, mesa, names, opened_at, called_by }) =>
    el(
      "a",
      { class: "action", "data-key": `${match} ${dispute}`, href: `/matches/${match}/disputes/${dispute}` },
      icon("dispute"),
      el(
        "span",
        { class: "grow" },
        [mesa && `${table} ${mesa}`, `${names.A} – ${names.B}`, names[called_by] && `${caller} ${names[called_by]}`]
          .filter(Boolean)
          .join(" · "),
      ),
      el("span", { class: "flag" }, waited(opened_at, now)),
    ),
  );
  updateChildren(root, links.length ? el("b", {}, title) : none, links);
}

function report(error) {
  const stopped = document.getElementById("calls-stopped");
  const text = error ? stopped.dataset[error instanceof Refusal ? "refused" : "offline"] : "";
  // A screen reader says it whenever it is set.
  if (stopped.textContent !== text) stopped.textContent = text;
  stopped.hidden = !error;
}

show().catch(report);
keepAsking(show, EVERY_MS, report);
