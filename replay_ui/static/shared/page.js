// @ts-nocheck
/** What scripts add to plain pages: copying a link, local times, printing. Each page works without it. */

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
for (const time of document.querySelectorAll("time")) time.textContent = localTime.format(new Date(time.dateTime));

const delay = document.querySelector('[name="turns_behind"]');
delay?.form.addEventListener("change", () => {
  delay.disabled = delay.form.elements.view.value !== "spectator";
});

// A reload would otherwise send the form again, and make a second link or invitation.
if (document.querySelector(".fresh")) history.replaceState(null, "", location.href);

for (const select of document.querySelectorAll('select[name^="infraction"]')) {
  const suggest = () => {
    select.nextElementSibling.textContent = select.selectedOptions[0].dataset.suggests ?? "";
  };
  select.addEventListener("change", suggest);
  suggest();
}

// What a table's page kept for staff goes when they sign out. Unsent moves stay.
document.querySelector('form[action$="/logout"]')?.addEventListener("submit", () => {
  for (const key of Object.keys(localStorage)) if (/^acta\.copy\.\w+\.staff\./.test(key)) localStorage.removeItem(key);
});

document.getElementById("print")?.addEventListener("click", () => print());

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
