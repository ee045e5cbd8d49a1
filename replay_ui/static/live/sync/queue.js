// @ts-nocheck
/**
 * Requests wait here, on the device, until the server has them. An item is { id, path, body, label }, and:
 * `free` if it does not depend on the position; `tried` once it may have reached the server; `taken` once it has;
 * `refusal` if the server would not take it, which holds back every later item that is not free.
 */

import { Refusal } from "../../shared/api.js";
import { Saved } from "./saved.js";

function newId() {
  // randomUUID is withheld on plain HTTP.
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("");
}

export class Queue {
  constructor(api) {
    this.api = api;
    this.saved = new Saved("queue");
  }

  /** The stored queue, read afresh since another tab may share it. `after` is what the next item continues. */
  #read() {
    return this.saved.read() ?? { after: 0, items: [] };
  }

  #change(edit) {
    const queue = this.#read();
    edit(queue);
    this.saved.write(queue.items.length ? queue : null);
  }

  #changeItem(id, edit) {
    this.#change((queue) => {
      const item = queue.items.find((each) => each.id === id);
      if (item) edit(item, queue);
    });
  }

  get items() {
    return this.#read().items;
  }

  get unsent() {
    return this.items.filter((item) => !item.taken);
  }

  get stopped() {
    return this.items.find((item) => item.refusal);
  }

  /** The moves that the board does not show yet, without those that an undo in the queue takes back. */
  get ahead() {
    const items = this.items;
    return items.filter((item) => !item.free && !item.undoes && !items.some((other) => other.undoes === item.id));
  }

  /** Puts an item last. `position` is the one that its author saw. */
  add(item, position) {
    this.#change((queue) => {
      if (queue.items.every((each) => each.free)) queue.after = position;
      queue.items.push({ ...item, id: newId() });
    });
  }

  insertBefore(id, item) {
    this.#changeItem(id, (later, queue) => {
      later.refusal = null;
      queue.items.splice(queue.items.indexOf(later), 0, { ...item, id: newId() });
    });
  }

  /** Lets a refused item go again. It keeps its id, so that it cannot be recorded twice. */
  retry(id, changes = {}) {
    this.#changeItem(id, (item, queue) => {
      if (item.refusal?.kind === "stale") queue.after = item.refusal.position;
      Object.assign(item, changes, { refusal: null });
    });
  }

  discard(id) {
    this.#changeItem(id, ({ refusal }, queue) => {
      // The scribe has now seen what came between.
      if (refusal?.kind === "stale") queue.after = refusal.position;
      queue.items = queue.items.filter((item) => item.id !== id && item.undoes !== id);
    });
  }

  /** Drops items that were taken. Call it only once a board that was asked for after that has come. */
  forget(ids) {
    if (!ids.length) return;
    this.#change((queue) => {
      queue.items = queue.items.filter((item) => !ids.includes(item.id));
    });
  }

  #next() {
    const { unsent } = this;
    return unsent.find((item, index) => {
      const isHeld = unsent.slice(0, index).some((earlier) => earlier.refusal);
      return !item.refusal && (item.free || !isHeld);
    });
  }

  /** Sends in order all that can go. Throws if the network fails, and the same item then goes again. */
  async send() {
    for (let item = this.#next(); item; item = this.#next()) {
      this.#changeItem(item.id, (kept) => Object.assign(kept, { tried: true }));
      const body = { ...item.body, client_id: item.id, ...(item.free ? {} : { after: this.#read().after }) };
      try {
        const { position } = await this.api.post(item.path, body);
        if (!item.free) this.ownPosition = position;
        this.#changeItem(item.id, (kept, queue) => {
          if (!kept.free && !kept.taken) queue.after = position;
          kept.taken = true;
        });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.#changeItem(item.id, (kept) => Object.assign(kept, { refusal: { ...error, message: error.message } }));
      }
    }
  }
}
