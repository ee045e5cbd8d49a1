/** Tells a judge who is looking at the list which tables are waiting for one. */

import { Api, keepAsking } from "./api.js";
import { el, icon, updateChildren } from "./dom.js";

const EVERY_MS = 3000;

const root = document.getElementById("calls");
const api = new Api("");

async function show() {
  const { matches } = await api.get("matches", { disputed: true });
  const links = matches.map(({ id, mesa, names }) =>
    el(
      "a",
      { class: "action", href: `/matches/${id}` },
      icon("dispute"),
      [mesa && `${root.dataset.mesa} ${mesa}`, `${names.A} – ${names.B}`].filter(Boolean).join(" · "),
    ),
  );
  updateChildren(root, links.length > 0 && el("b", {}, root.dataset.title), links);
}

show().catch(() => {});
keepAsking(show, EVERY_MS);
