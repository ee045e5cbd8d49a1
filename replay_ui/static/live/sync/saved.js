// @ts-nocheck
/** What the device keeps of a match, so that a closed tab loses nothing. */

import { page } from "../page.js";

const COPY = "acta.copy.";

/** Whose queue this page uses. All of a device's pages of one paper table have the same. */
export function queueHolder() {
  return page.hasSeats ? page.view : "table";
}

export class Saved {
  /** One value in localStorage. A copy of what the server has can be thrown away to make room; the queue cannot. */
  constructor(name, isCopy, holder = isCopy ? `${page.token ? "link" : "staff"}.${page.view}` : queueHolder()) {
    this.key = `${isCopy ? COPY : "acta."}${page.match}.${holder}.${name}`;
    this.isCopy = isCopy;
    this.onlyInMemory = null;
  }

  read() {
    try {
      return JSON.parse(this.onlyInMemory ?? localStorage.getItem(this.key));
    } catch {
      return null;
    }
  }

  write(value) {
    const text = JSON.stringify(value);
    const stored = this.#store(text) || (!this.isCopy && forgetCopies(() => true) && this.#store(text));
    this.onlyInMemory = stored ? null : text;
  }

  #store(text) {
    try {
      if (text === "null") localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, text);
      return true;
    } catch {
      return false;
    }
  }
}

function forgetCopies(test) {
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(COPY) && test(key)) localStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}

if (page.match) forgetCopies((key) => !key.startsWith(`${COPY}${page.match}.`));
