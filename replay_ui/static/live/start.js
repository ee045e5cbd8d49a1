// @ts-nocheck
/** Starts the page of a table, a seat or a scratch board, and caches it for when there is no network. */

import "../shared/dialogs.js";
import { Desk } from "./desk/desk.js";
import { page } from "./page.js";
import { Seat } from "./seat/seat.js";
import { Connection } from "./sync/connection.js";
import { CardTrial } from "./table/card-trial.js";
import { Recording } from "./table/recording.js";
import { Scratch, Trial } from "./table/scratch.js";

const desk = new Desk(page.scratch ? Trial : Connection);
const Mode = page.trial ? CardTrial : page.scratch ? Scratch : page.hasSeats ? Seat : Recording;
desk.enter(new Mode(desk));
desk.connection.run();

document.getElementById("call").addEventListener("click", () => {
  const last = desk.queue.items.at(-1);
  const isRepeated = last?.path === "calls" && (!last.waits || desk.scene?.judge_called);
  if (!isRepeated) desk.queue.call(desk.scene?.position);
  desk.changed();
});

addEventListener("beforeunload", (event) => {
  if (desk.queue.saved?.onlyInMemory && desk.queue.unsent.length) event.preventDefault();
});

/** Caches the page for its service worker, which only HTTPS and localhost get. Elsewhere the ordinary cache must do. */
async function keepThePage() {
  await navigator.serviceWorker.register(page.worker);
  const files = performance.getEntriesByType("resource").map((entry) => entry.name);
  const wanted = [location.href, ...files.filter((url) => new URL(url).pathname.startsWith("/static/"))];
  const cache = await caches.open("acta");
  for (const { url } of await cache.keys())
    if (url.includes("/static/") && !wanted.includes(url)) await cache.delete(url);
  await cache.addAll(wanted);
  await navigator.serviceWorker.ready;
  document.body.dataset.kept = "";
}

if (navigator.serviceWorker && !page.scratch) keepThePage().catch(() => {});
