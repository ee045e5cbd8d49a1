import "../../support/browser.js";
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Queue } from "../../../../replay_ui/static/live/sync/queue.js";
import { Api } from "../../../../replay_ui/static/shared/api.js";
import { CALL, move, Server } from "../../support/server.js";

let server;
let queue;
const opened = () => new Queue(new Api("/matches/m1", "t0ken"));
const labels = (items) => items.map((item) => item.label);

function add(...lines) {
  for (const line of lines) queue.add(move(line), 0);
}

beforeEach(() => {
  [server, queue] = [new Server(), opened()];
});

test("moves go in order, each after the position that the last one made", async () => {
  add("uno", "dos", "tres");
  await queue.send();
  assert.deepEqual(server.lines, ["uno", "dos", "tres"]);
  assert.deepEqual(
    server.requests.map(({ body }) => body.after),
    [0, 1, 2],
  );
  assert.deepEqual(queue.unsent, []);
});

test("a move that was taken stays ahead of the board until it is forgotten", async () => {
  add("uno", "dos");
  await queue.send();
  assert.deepEqual(labels(queue.ahead), ["uno", "dos"]);
  queue.forget([queue.items[0].id]);
  assert.deepEqual(labels(queue.ahead), ["dos"]);
  queue.forget([queue.items[0].id]);
  assert.equal(localStorage.getItem(queue.saved.key), null);
});

test("a move whose answer was lost goes again with the same id, and is recorded once", async () => {
  add("uno", "dos");
  server.faults = ["lose"];
  await assert.rejects(queue.send(), TypeError);
  assert.deepEqual(
    queue.unsent.map((item) => Boolean(item.tried)),
    [true, false],
  );
  await queue.send();
  const [first, again, second] = server.requests.map(({ body }) => body.client_id);
  assert.equal(again, first);
  assert.notEqual(second, first);
  assert.deepEqual(server.lines, ["uno", "dos"]);
});

test("a page that is opened again sends what the last one could not", async () => {
  add("uno", "dos");
  server.faults = [undefined, "drop"];
  await assert.rejects(queue.send());
  await opened().send();
  assert.deepEqual(server.lines, ["uno", "dos"]);
  assert.equal(server.requests.length, 2);
});

test("two tabs that send one queue at once record each move once", async () => {
  add("uno", "dos", "tres");
  await Promise.all([queue.send(), opened().send()]);
  assert.deepEqual(server.lines, ["uno", "dos", "tres"]);
  assert.equal(queue.stopped, undefined);
});

test("a refusal holds the later moves, but not a call for a judge", async () => {
  server.impossible = ["dos"];
  add("uno", "dos", "tres");
  queue.add(CALL, 0);
  await queue.send();
  assert.deepEqual(server.lines, ["uno"]);
  assert.equal(server.to("calls").length, 1);
  assert.deepEqual(labels(queue.held), ["dos", "tres"]);
  assert.deepEqual(opened().stopped.refusal, { kind: "impossible", message: "No puede" });
  await queue.send();
  assert.equal(server.to("moves").length, 2);
});

for (const [what, act, recorded] of [
  ["rewritten", (id) => queue.retry(id, move("otra")), ["otra", "dos"]],
  ["dropped alone", (id) => queue.sendWithout(queue.stopped, [id]), ["dos"]],
]) {
  test(`the moves behind a refused one go once it is ${what}`, async () => {
    server.impossible = ["uno"];
    add("uno", "dos");
    await queue.send();
    act(queue.stopped.id);
    await queue.send();
    assert.deepEqual(server.lines, recorded);
  });
}

test("a move inserted before a refused one goes first, and the refused one keeps its id", async () => {
  server.impossible = ["uno"];
  add("uno", "dos");
  await queue.send();
  const { id } = queue.stopped;
  server.impossible = [];
  queue.insertBefore(id, move("antes"));
  await queue.send();
  assert.deepEqual(server.lines, ["antes", "uno", "dos"]);
  assert.equal(server.requests.at(-2).body.client_id, id);
});

for (const [choice, act, recorded] of [
  ["retry", (item) => queue.retry(item.id), ["ajena", "uno", "dos"]],
  ["choice of the rest", (item) => queue.sendWithout(item, [item.id]), ["ajena", "dos"]],
]) {
  test(`a stale move waits for the scribe, whose ${choice} goes on from what came between`, async () => {
    add("uno", "dos");
    server.lines.push("ajena");
    await queue.send();
    assert.deepEqual(server.lines, ["ajena"]);
    act(queue.stopped);
    await queue.send();
    assert.deepEqual(server.lines, recorded);
  });
}

test("discarding a stale move sends no other: the next is stale too", async () => {
  add("uno", "dos", "tres");
  server.lines.push("uno", "dos", "tres");
  await queue.send();
  queue.discard([queue.stopped.id]);
  await queue.send();
  assert.deepEqual([server.lines.length, queue.stopped.label], [3, "dos"]);
});

test("an answer to a refusal that another tab has dealt with changes nothing", async () => {
  add("uno", "dos");
  server.lines.push("ajena");
  await queue.send();
  const { stopped } = queue;
  opened().retry(stopped.id);
  queue.retry(stopped.id, move("otra"));
  queue.sendWithout(stopped, [stopped.id]);
  await queue.send();
  assert.deepEqual(server.lines, ["ajena", "uno", "dos"]);
});

const calls = () => server.to("calls").map(({ body: { client_id, ...said } }) => said);

test("a call is about the position that the device showed", async () => {
  queue.call(0);
  add("uno");
  queue.call(0);
  add("dos");
  await queue.send();
  assert.deepEqual(calls(), [{ at: 0 }, { at: 1 }]);
});

test("a call behind a stopped queue goes at once, and is taken to its move when that arrives", async () => {
  server.impossible = ["uno"];
  add("uno", "dos", "tres");
  queue.call(0);
  add("cuatro");
  await queue.send();
  assert.deepEqual(calls(), [{ note: "Faltan: uno / dos / tres", at: 0 }]);
  queue.retry(queue.stopped.id, move("otra"));
  await queue.send();
  assert.deepEqual(calls()[1], { earlier: server.to("calls")[0].body.client_id, at: 3 });
});

test("a call after a move that another device recorded is taken to that device's entry", async () => {
  add("uno", "dos");
  queue.call(0);
  server.lines.push("uno", "dos", "tres");
  await queue.send();
  const ids = queue.held.map((item) => item.id);
  queue.sendWithout(queue.stopped, ids, new Map(ids.map((id, at) => [id, at + 1])));
  await queue.send();
  assert.deepEqual(
    calls().map(({ at }) => at),
    [0, 2],
  );
});

test("a later move does not hide that an earlier one is stale", async () => {
  add("uno");
  server.lines.push("ajena");
  queue.add(move("dos"), 1);
  await queue.send();
  assert.equal(queue.stopped.label, "uno");
});

test("a call says no position, and leaves it to the next move to say one", async () => {
  server.lines.push("ajena");
  queue.add(CALL, 0);
  queue.add(move("uno"), 1);
  await queue.send();
  assert.deepEqual(
    server.requests.map(({ body }) => body.after),
    [undefined, 1],
  );
});

test("a call's answer does not hide that the move behind it is stale", async () => {
  queue.add(CALL, 0);
  add("uno");
  server.lines.push("ajena");
  await queue.send();
  assert.equal(queue.stopped.refusal.kind, "stale");
});

function undoLast() {
  queue.add({ path: "undo", body: {}, label: "deshacer", undoes: queue.items.at(-1).id }, 0);
}

test("an undo takes its move off the board at once, and both are sent", async () => {
  add("uno", "dos");
  undoLast();
  assert.deepEqual(labels(queue.ahead), ["uno"]);
  await queue.send();
  assert.deepEqual(server.lines, ["uno", "dos", "undo"]);
});

test("an undo is discarded with its move, or it would strike another", () => {
  add("uno", "dos");
  undoLast();
  queue.discard([queue.items[1].id]);
  assert.deepEqual(labels(queue.items), ["uno"]);
});

test("with storage full, moves are kept in memory and sent", async () => {
  localStorage.limitTo(0);
  add("uno", "dos");
  assert.ok(queue.saved.onlyInMemory);
  await queue.send();
  assert.deepEqual(server.lines, ["uno", "dos"]);
});

test("a queue that the released version left is sent, with its ids", async () => {
  const left = {
    after: 2,
    items: [
      {
        path: "moves",
        body: { line: "A termina" },
        label: "A termina",
        id: "op7ki4r8dax91lfdgfbtf30zd",
        tried: true,
        taken: true,
      },
      { path: "moves", body: { line: "B termina" }, label: "B termina", id: "scgqdy83jiod1yvxijo1bmnlp", tried: true },
      { path: "calls", body: {}, label: "Juez", free: true, id: "1pu6jk6nfnm4q1y7jjpeilhu9x" },
      { path: "moves", body: { line: "A termina" }, label: "A termina", id: "ob10h54i5wiog2z1661ngrzmm" },
    ],
  };
  server.lines.push("Asalto 1: empieza A", "A termina");
  localStorage.setItem("acta.m1.table.queue", JSON.stringify(left));
  await queue.send();
  assert.deepEqual(
    server.requests.map(({ path, body }) => [path, body]),
    [
      ["moves", { line: "B termina", client_id: left.items[1].id, after: 2 }],
      ["calls", { client_id: left.items[2].id, at: 3 }],
      ["moves", { line: "A termina", client_id: left.items[3].id, after: 3 }],
    ],
  );
});
