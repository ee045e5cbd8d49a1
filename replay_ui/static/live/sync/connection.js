// @ts-nocheck
/** One loop that sends the queue and then asks for the board, so that the two never cross. */

import { Api, Refusal, WAIT } from "../../shared/api.js";
import { saveProof } from "../../shared/saved-proof.js";
import { page } from "../page.js";
import { Queue } from "./queue.js";
import { Saved } from "./saved.js";

// Raised when the page needs more of the cards, so that a copy from an earlier release is asked for again.
const SHAPE = 2;
const EVERY_MS = 400;
const WHEN_IDLE_MS = 2000;

export async function cardsOf(api, edition) {
  const [{ cards, drawing }, { lists }] = await Promise.all([api.get("cards"), api.get("lists")]);
  const byName = Object.fromEntries(cards.map((card) => [card.nombre, { ...card, ...card.drawing, drawing: null }]));
  return { edition, byName, lists, ...drawing };
}

async function reloadPastTheCache() {
  await fetch(location.href, { cache: "reload" });
  location.reload();
}

export class Connection {
  constructor(onChange) {
    this.api = new Api(`/matches/${page.match}`, page.token);
    this.queue = new Queue(this.api);
    this.copies = { scene: new Saved("scene", true), cards: new Saved("cards", true) };
    this.scene = this.copies.scene.read();
    this.cards = this.copies.cards.read();
    this.onChange = onChange;
    this.othersMoves = [];
    this.offline = false;
    this.refusal = null;
  }

  async run() {
    // This page may have a newer link than the one that was turned away.
    if (this.queue.stopped?.refusal.kind === "unauthorised") this.queue.retry(this.queue.stopped.id);
    for (const event of ["online", "offline", "storage", "visibilitychange"])
      addEventListener(event, () => this.wake());
    for (;;) {
      this.aborter = new AbortController();
      this.woken = false;
      await this.#exchange();
      // A fault in drawing must not stop the sending.
      try {
        this.onChange();
      } catch (error) {
        reportError(error);
      }
      if (this.woken) continue;
      await new Promise((resolve) => {
        this.resume = resolve;
        setTimeout(resolve, this.refusal || document.hidden ? WHEN_IDLE_MS : EVERY_MS);
      });
    }
  }

  /** Starts the next exchange now, so that a move does not wait behind a poll that the network has swallowed. */
  wake() {
    this.woken = true;
    if (this.queue.unsent.length || this.isWaiting) this.aborter?.abort();
    this.resume?.();
  }

  async #exchange() {
    try {
      await this.queue.send();
      this.aborter = new AbortController();
      await this.#refresh();
      [this.offline, this.refusal] = [false, null];
    } catch (error) {
      if (error.kind === "unauthorised") for (const copy of Object.values(this.copies)) copy.write(null);
      if (error instanceof Refusal) [this.offline, this.refusal] = [false, error];
      else if (!this.woken) this.offline = true;
    }
  }

  async #refresh() {
    const taken = this.queue.items.filter((item) => item.taken).map((item) => item.id);
    const isQuiet = this.hasSynced && !this.offline && !this.woken && !this.queue.items.length && !document.hidden;
    const query = { since: this.scene?.version ?? "", wait: isQuiet ? WAIT : 0 };
    this.isWaiting = isQuiet;
    const scene = (await this.api.get("scene", query, this.aborter)) ?? this.scene;
    this.isWaiting = false;
    const edition = [SHAPE, document.documentElement.lang, scene.cards_version, scene.swapped ?? scene.ready].join();
    if (this.cards?.edition !== edition) {
      this.cards = await cardsOf(this.api, edition);
      this.copies.cards.write(this.cards);
    }
    const before = this.scene?.position;
    if (this.hasSynced && scene.position !== before && scene.position !== this.queue.ownPosition)
      this.othersMoves = [...this.othersMoves.slice(-50), { before, at: performance.now() }];
    this.hasSynced = true;
    if (scene !== this.scene) this.copies.scene.write(scene);
    this.scene = scene;
    this.queue.forget(taken);
    await this.#keepReceipts();
    // The table was changed before it started, and this page has its former names.
    if (scene.match !== page.match && !this.queue.items.length) await reloadPastTheCache();
  }

  async #keepReceipts() {
    const { ends, seed_hash } = this.scene;
    if (this.receiptsFor === JSON.stringify(ends)) return;
    const { asaltos } = ends[0] ? await this.api.get("receipts", {}, this.aborter) : { asaltos: [] };
    this.receipts = Object.fromEntries(asaltos.map(({ asalto, receipt }) => [asalto, JSON.stringify(receipt)]));
    this.receiptsFor = JSON.stringify(ends);
    saveProof(page.match, Object.values(this.receipts), seed_hash);
  }
}
