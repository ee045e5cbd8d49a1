/** What the tabs that share one queue agree on: which of them sends it, and which positions are this device's own. */

import { queueHolder, Saved } from "./saved.js";

// A tab that has let the queue wait for this long may have been closed or frozen.
const TAKE_OVER_MS = 10000;
const MOST_POSITIONS = 50;

export class Tabs {
  #id = Math.random();
  #sender = new Saved("sender", true, queueHolder());
  #positions = new Saved("own-positions", true, queueHolder());
  /** @type {number | null} */
  #waitingSince = null;

  /** Makes this the tab that sends. Storage has no locks, so two that wrote the queue at once could lose a move. */
  claim() {
    this.#sender.write(this.#id);
  }

  release() {
    if (this.isSender) this.#sender.write(null);
  }

  get isSender() {
    return (this.#sender.read() ?? this.#id) === this.#id;
  }

  /**
   * Claims the queue if it has waited too long for the tab that should send it.
   * @param {boolean} isWaiting whether it holds anything that could go
   */
  watch(isWaiting) {
    this.#waitingSince = isWaiting && !this.isSender ? (this.#waitingSince ?? Date.now()) : null;
    if (this.#waitingSince !== null && Date.now() - this.#waitingSince > TAKE_OVER_MS) this.claim();
  }

  /** @returns {number[]} */
  get ownPositions() {
    return this.#positions.read() ?? [];
  }

  /** @param {number} position */
  noteOwn(position) {
    this.#positions.write([...this.ownPositions.slice(-MOST_POSITIONS), position]);
  }
}
