// @ts-nocheck
/** A round's page, kept up to date: its clock ticks here, and the rest is asked for again. */

import { keepAsking } from "../../shared/api.js";
import { isTableFound } from "../../shared/searching.js";
import { updateChildren } from "../../shared/update.js";

const EVERY_MS = 3000;
const filter = document.getElementById("filter");
let clock;

function readClock(page) {
  const { seconds, running } = page.querySelector('[data-refreshed="clock"]').dataset;
  clock = { seconds: Number(seconds), running: running === "1", at: Date.now() };
}

function showTimes(page) {
  const gone = clock.running ? Math.round((Date.now() - clock.at) / 1000) : 0;
  for (const time of page.querySelectorAll(".time")) {
    const left = clock.seconds - gone + 60 * time.dataset.extra;
    const [minutes, seconds] = [Math.floor(Math.abs(left) / 60), Math.abs(left) % 60];
    time.textContent = `${left < 0 ? "−" : ""}${minutes}:${String(seconds).padStart(2, "0")}`;
    time.classList.toggle("is-up", left <= 0);
  }
}

function narrow(page) {
  for (const table of page.querySelectorAll("[data-mesa]"))
    table.hidden = !isTableFound(table.dataset.mesa, table.dataset.names, filter?.value ?? "");
}

async function refresh() {
  const offline = document.getElementById("offline");
  try {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(8000) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    readClock(page);
    showTimes(page);
    narrow(page);
    for (const part of document.querySelectorAll("[data-refreshed]"))
      updateChildren(part, [...page.querySelector(`[data-refreshed="${part.dataset.refreshed}"]`).childNodes]);
    offline.hidden = true;
  } catch {
    offline.hidden = false;
  }
}

readClock(document);
showTimes(document);
setInterval(() => showTimes(document), 250);
filter?.addEventListener("input", () => narrow(document));
keepAsking(refresh, EVERY_MS);
