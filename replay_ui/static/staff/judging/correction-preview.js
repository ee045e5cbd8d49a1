/** Says, as a ruling's correction is typed, which later moves it would break and what would come out otherwise. */

import { Api, Refusal } from "../../shared/api.js";

const PAUSE_MS = 400;

/**
 * @typedef {{ entry: number, line: string, message: string }} Problem
 * @param {HTMLElement} list
 * @param {HTMLFormElement} form
 * @returns {Promise<string[]>}
 */
async function told({ dataset }, form) {
  const sent = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
  if (!sent.correction && sent.line.trim() === sent.recorded) return [];
  const changes = [{ entry: Number(sent.entry), action: sent.correction || "replace", line: sent.line }];
  try {
    const api = new Api(`/matches/${dataset.match}`);
    /** @type {{ problems: Problem[], outcomes: string[] }} */
    const { problems, outcomes } = await api.post("corrections/preview", { after: Number(sent.after), changes });
    const all = [...problems.map(({ entry, line, message }) => `${entry}. ${line} — ${message}`), ...outcomes];
    return all.length ? all : [dataset.same ?? ""];
  } catch (error) {
    return [error instanceof Refusal ? error.message : (dataset.offline ?? "")];
  }
}

const list = document.getElementById("correction-preview");
const form = list?.closest("form");
if (list && form) {
  let latest = 0;
  const show = async () => {
    const own = ++latest;
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const texts = own === latest ? await told(list, form) : [];
    if (own !== latest) return;
    list.replaceChildren(...texts.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
  };
  list.parentElement?.addEventListener("input", show);
  show();
}
