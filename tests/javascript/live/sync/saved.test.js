import "../../support/browser.js";
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { page } from "../../../../replay_ui/static/live/page.js";
import { Saved } from "../../../../replay_ui/static/live/sync/saved.js";

beforeEach(() => Object.assign(page, { token: "t0ken", view: "table", hasSeats: false }));

test("the keys are those of earlier releases", () => {
  const keys = () => [new Saved("queue").key, new Saved("scene", true).key];
  assert.deepEqual(keys(), ["acta.m1.table.queue", "acta.copy.m1.link.table.scene"]);
  Object.assign(page, { token: null, view: "judge" });
  assert.deepEqual(keys(), ["acta.m1.table.queue", "acta.copy.m1.staff.judge.scene"]);
  Object.assign(page, { token: "t0ken", view: "B", hasSeats: true });
  assert.deepEqual(keys(), ["acta.m1.B.queue", "acta.copy.m1.link.B.scene"]);
});

test("what cannot be read counts as nothing", () => {
  const queue = new Saved("queue");
  localStorage.setItem(queue.key, '{"after":');
  assert.equal(queue.read(), null);
});

test("copies make room for the queue, and nothing else does", () => {
  new Saved("scene", true).write("x".repeat(90));
  localStorage.setItem("acta.m2.table.queue", "1");
  localStorage.limitTo(100);
  new Saved("queue").write("y".repeat(50));
  assert.deepEqual(Object.keys(localStorage), ["acta.m2.table.queue", "acta.m1.table.queue"]);
});

test("a copy with no room stays in memory, and throws nothing out", () => {
  const [cards, scene] = [new Saved("cards", true), new Saved("scene", true)];
  cards.write("x".repeat(90));
  localStorage.limitTo(100);
  scene.write("y".repeat(50));
  assert.equal(scene.read(), "y".repeat(50));
  assert.deepEqual(Object.keys(localStorage), [cards.key]);
});

test("what was only in memory is stored once there is room", () => {
  const queue = new Saved("queue");
  queue.write([1]);
  localStorage.limitTo(3);
  queue.write([1, 2]);
  assert.deepEqual(queue.read(), [1, 2]);
  localStorage.limitTo(100);
  queue.write([1, 2, 3]);
  assert.equal(queue.onlyInMemory, null);
  assert.deepEqual(new Saved("queue").read(), [1, 2, 3]);
});

test("opening a match forgets the copies of others, and keeps their queues", async () => {
  const kept = ["acta.copy.m1.link.table.scene", "acta.m2.table.queue"];
  for (const key of [...kept, "acta.copy.m2.link.table.scene"]) localStorage.setItem(key, "1");
  await import("../../../../replay_ui/static/live/sync/saved.js?again");
  assert.deepEqual(Object.keys(localStorage), kept);
});
