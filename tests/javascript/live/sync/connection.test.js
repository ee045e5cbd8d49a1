import "../../support/browser.js";
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Connection } from "../../../../replay_ui/static/live/sync/connection.js";
import { Tabs } from "../../../../replay_ui/static/live/sync/tabs.js";
import { savedProof } from "../../../../replay_ui/static/shared/saved-proof.js";
import { move, Server } from "../../support/server.js";
import { pass, settle } from "../../support/time.js";

const PAUSE_MS = 400;
let server;

async function running(onChange = () => {}) {
  const connection = new Connection(onChange);
  connection.run();
  await settle();
  return connection;
}

async function record(connection, line) {
  connection.queue.add(move(line), connection.scene.position);
  connection.wake();
  await settle();
}

beforeEach(() => {
  server = new Server();
});

test("a move goes without a pause, and leaves the queue only with the board that shows it", async () => {
  const drawn = [];
  const connection = await running(() => drawn.push(server.lines.length));
  server.faults = [undefined, "drop"];
  await record(connection, "uno");
  assert.deepEqual([connection.scene.position, connection.queue.ahead.length], [0, 1]);
  await pass(PAUSE_MS);
  assert.deepEqual([connection.scene.position, connection.queue.ahead.length], [1, 0]);
  assert.deepEqual(drawn, [0, 1, 1]);
  assert.equal(server.to("moves").length, 1);
});

test("moves made with no network go in order when it is back, before the board is asked for", async () => {
  const connection = await running();
  server.isDown = true;
  for (const line of ["uno", "dos"]) await record(connection, line);
  assert.equal(connection.offline, true);
  [server.isDown, server.requests] = [false, []];
  dispatchEvent(new Event("online"));
  await settle();
  assert.deepEqual(
    server.requests.map(({ path, body }) => body?.line ?? path),
    ["uno", "dos", "scene"],
  );
  assert.equal(connection.offline, false);
});

test("a move does not wait behind a held poll, whose end is not taken for a lost network", async () => {
  const states = [];
  const connection = await running();
  connection.onChange = () => states.push(connection.offline);
  server.faults = ["hang"];
  await pass(PAUSE_MS);
  assert.deepEqual(
    server.to("scene").map(({ query }) => query.wait),
    ["0", "10"],
  );
  await record(connection, "uno");
  assert.deepEqual(server.lines, ["uno"]);
  assert.deepEqual(states, [false, false]);
});

test("a move that the network swallowed is given up on, and goes again with its id", async () => {
  const connection = await running();
  server.faults = ["hang"];
  await record(connection, "uno");
  await pass(8000);
  assert.equal(connection.offline, true);
  await pass(PAUSE_MS);
  const [first, again] = server.to("moves");
  assert.deepEqual(again.body, first.body);
  assert.deepEqual(server.lines, ["uno"]);
});

test("a fault in drawing is reported, and does not stop the sending", async () => {
  const reported = [];
  globalThis.reportError = (error) => reported.push(error.message);
  const connection = await running(() => assert.fail("no board"));
  await record(connection, "uno");
  assert.deepEqual(server.lines, ["uno"]);
  assert.deepEqual(reported, ["no board", "no board"]);
});

test("another device's move is noted with the position before it, and one's own is not", async () => {
  const connection = await running();
  await record(connection, "uno");
  server.lines.push("ajena");
  await pass(PAUSE_MS);
  assert.deepEqual(
    connection.othersMoves.map(({ before }) => before),
    [1],
  );
});

test("a page opened with no network has the board and cards of the last one", async () => {
  await record(await running(), "uno");
  server.isDown = true;
  const { scene, cards, offline } = await running();
  assert.deepEqual([scene.position, Object.keys(cards.byName), offline], [1, ["Monje"], true]);
});

test("cards are asked for again only when they have changed", async () => {
  await record(await running(), "uno");
  assert.equal(server.to("cards").length, 1);
  server.scene.cards_version = 2;
  await pass(PAUSE_MS);
  assert.equal(server.to("cards").length, 2);
});

test("a revoked link loses its copies and keeps its moves, which a new link sends", async () => {
  const connection = await running();
  server.isRevoked = true;
  await record(connection, "uno");
  assert.deepEqual([connection.refusal.kind, connection.offline], ["unauthorised", false]);
  assert.equal(connection.trouble, "Pide otro enlace");
  assert.deepEqual([connection.copies.scene.read(), connection.copies.cards.read()], [null, null]);
  server.isRevoked = false;
  await running();
  assert.deepEqual(server.lines, ["uno"]);
});

test("a server that cannot take a move just now says why, and the move goes later", async () => {
  const connection = await running();
  server.isBusy = true;
  await record(connection, "uno");
  assert.equal(connection.trouble, "Espera");
  server.isBusy = false;
  await pass(PAUSE_MS);
  assert.deepEqual([connection.trouble, server.lines], [undefined, ["uno"]]);
});

test("of two tabs only the one in use sends, and neither takes its moves for another device's", async () => {
  const tabs = [await running(), await running()];
  server.isDown = true;
  await record(tabs[0], "uno");
  await record(tabs[1], "dos");
  server.isDown = false;
  dispatchEvent(new Event("online"));
  await settle();
  await pass(PAUSE_MS);
  assert.deepEqual([server.lines, server.to("moves").length], [["uno", "dos"], 2]);
  for (const tab of tabs) assert.deepEqual([tab.scene.position, tab.othersMoves], [2, []]);
});

test("a tab with no network goes on from the board that another tab has kept", async () => {
  const [behind, inUse] = [await running(), await running()];
  await record(inUse, "uno");
  server.isDown = true;
  dispatchEvent(Object.assign(new Event("storage"), { key: inUse.copies.scene.key }));
  await record(behind, "dos");
  server.isDown = false;
  await pass(PAUSE_MS);
  assert.deepEqual(server.lines, ["uno", "dos"]);
});

test("a move that a tab's board shows is not ahead of it too, while the sender has yet to drop it", async () => {
  const [idle, inUse] = [await running(), await running()];
  inUse.queue.add(move("uno"), 0);
  await inUse.queue.send();
  inUse.queue.forget = () => {};
  await pass(PAUSE_MS);
  assert.deepEqual([idle.scene.position, idle.queue.items.length, idle.queue.ahead], [1, 1, []]);
});

test("a tab keeps its board while another tab waits to hear whether a move arrived", async () => {
  const idle = await running();
  new Tabs().claim();
  idle.queue.add({ ...move("uno"), tried: true }, 0);
  server.lines.push("uno");
  await pass(PAUSE_MS);
  assert.deepEqual([idle.scene.position, idle.queue.ahead.length], [0, 1]);
});

test("a slow answer does not take a tab back from the board that another tab has kept", async () => {
  const connection = await running();
  const [older, { api, copies }] = [{ ...connection.scene }, connection];
  let answer;
  api.get = () => new Promise((resolve) => (answer = resolve));
  await pass(PAUSE_MS);
  copies.scene.write({ ...older, position: 1 });
  dispatchEvent(Object.assign(new Event("storage"), { key: copies.scene.key }));
  answer(older);
  await settle();
  assert.deepEqual([connection.scene.position, copies.scene.read().position], [1, 1]);
});

test("a tab takes over a queue that its sender has left waiting", async (context) => {
  let now = 0;
  context.mock.method(Date, "now", () => now);
  const { queue } = await running();
  new Tabs().claim();
  queue.add(move("uno"), 0);
  await pass(PAUSE_MS);
  assert.deepEqual(server.lines, []);
  now = 11000;
  await pass(PAUSE_MS);
  assert.deepEqual(server.lines, ["uno"]);
});

test("an Asalto's receipt is asked for once and saved, with the first seed's hash that was seen", async () => {
  server.scene.seed_hash = "primero";
  await running();
  Object.assign(server.scene, { ends: [7], seed_hash: "otro" });
  await pass(PAUSE_MS);
  await pass(PAUSE_MS);
  assert.equal(server.to("receipts").length, 1);
  assert.deepEqual(savedProof("m1"), { receipts: ['{"signed":1}'], pledge: "primero" });
});
