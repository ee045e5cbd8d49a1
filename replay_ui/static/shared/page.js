// @ts-nocheck
/** What scripts add to plain pages: copying a link, local times, printing. Each page works without it. */

import { forgetTyped } from "./typed.js";

// A second tap this soon is the same one.
const DOUBLE_TAP_MS = 1000;

async function copyLink({ currentTarget: copy }) {
  const field = copy.previousElementSibling;
  field.select();
  // Browsers withhold the clipboard API on plain HTTP, which is what a venue's network is.
  const written = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  if (written || document.execCommand("copy")) copy.textContent = copy.dataset.done;
}

for (const copy of document.querySelectorAll(".copy button[data-done]")) copy.addEventListener("click", copyLink);

const localTime = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });

export function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time")) time.textContent = localTime.format(new Date(time.dateTime));
}

showLocalTimes(document);

const delay = document.querySelector('[name="turns_behind"]');
delay?.form.addEventListener("change", () => {
  delay.disabled = delay.form.elements.view.value !== "spectator";
});

// The server answers a form once, but a browser that sends it again drops the first answer, and with it a new cookie.
let submittedAt = -DOUBLE_TAP_MS;
addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  if (event.timeStamp - submittedAt < DOUBLE_TAP_MS) event.preventDefault();
  else submittedAt = event.timeStamp;
});

for (const select of document.querySelectorAll('select[name^="infraction"]')) {
  const suggest = () => {
    select.nextElementSibling.textContent = select.selectedOptions[0].dataset.suggests ?? "";
  };
  select.addEventListener("change", suggest);
  suggest();
}

// What a table's page kept for staff goes when they sign out. Unsent moves stay.
document.querySelector('form[action$="/logout"]')?.addEventListener("submit", () => {
  forgetTyped();
  for (const key of Object.keys(localStorage)) if (/^acta\.copy\.\w+\.staff\./.test(key)) localStorage.removeItem(key);
});

document.getElementById("print")?.addEventListener("click", ({ detail }) => detail < 2 && print());

for (const button of document.querySelectorAll("[data-line]"))
  button.addEventListener("click", () => {
    const field = document.querySelector('textarea[name="text"]');
    const lines = field.value.split("\n");
    const index = button.dataset.line - 1;
    const start = lines.slice(0, index).reduce((length, line) => length + line.length + 1, 0);
    field.focus();
    field.setSelectionRange(start, start + lines[index].length);
    field.scrollTop = ((index - 2) * field.scrollHeight) / lines.length;
  });
