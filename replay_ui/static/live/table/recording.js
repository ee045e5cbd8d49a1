// @ts-nocheck
/** The table as it is now, whose lines go to the queue; and a table at another moment, which gives back one line. */

import { amounts } from "../../shared/board/card-text.js";
import { el } from "../../shared/dom.js";
import { alarm, receiptRow, row } from "../desk/rows.js";
import { choose } from "../desk/sheet.js";
import { say, term } from "../page.js";
import { leftToTheTable } from "./added-cards.js";
import { permissionRow } from "./permissions.js";
import { buildPosition } from "./position.js";
import { resolveRefusal } from "./refusals.js";
import { Table } from "./table.js";

export class Recording extends Table {
  get scene() {
    return this.desk.scene;
  }

  /** What the queue will change on the board, which naming the card that allowed a move does not. */
  get ahead() {
    return this.desk.queue.ahead.filter((item) => item.path !== "permissions");
  }

  get undosAhead() {
    return this.ahead.filter((item) => item.path === "undo").length;
  }

  record(item) {
    this.undone = null;
    this.lastSent = item;
    const { queue } = this.desk;
    const byHand = leftToTheTable(queue.items, item.body.line ?? "");
    if (byHand?.before) queue.insertBefore(byHand.before, byHand.item);
    else if (byHand) queue.add(byHand.item, this.desk.positionSeen);
    this.desk.send(item, this.desk.positionSeen);
  }

  insertEarlier({ before, olvida }) {
    const changes = [{ entry: before, action: "insert_before", line: olvida }];
    this.record({ path: "corrections", body: { changes }, label: olvida, inserts: olvida });
  }

  /** One line, picked by taps in another scene. */
  lineAt(scene, title) {
    return new Promise((resolve) => this.desk.enter(new Detour(this, scene, title, resolve)));
  }

  /** The last move as it was sent. The server does not repeat the card that a search found. */
  get #lastLine() {
    const [{ line } = {}, sent] = [this.scene.undoable[0], this.lastSent?.body.line];
    return line?.endsWith(" sobre …") ? sent?.startsWith(line.slice(0, -1)) && sent : line;
  }

  #paymentRow({ entry, paid, others }) {
    const said = (recursos) => amounts({ word: term }, recursos);
    const change = async () => {
      const choices = others.map((value) => ({ label: said(value), value, className: "long" }));
      const payment = Object.entries(await choose(say("paid_with"), choices)).map(([kind, n]) => `${n} ${kind}`);
      const line = `${this.#lastLine.replace(/ pagando [^"»]*$/, "")} pagando ${payment.join(", ")}`;
      this.record({ path: "corrections", body: { changes: [{ entry, action: "replace", line }] }, label: line });
    };
    return this.#lastLine && row(say("paid", { recursos: said(paid) }), this.desk.button(say("other_payment"), change));
  }

  afterthoughts() {
    const { outlook, scene } = this;
    return [
      this.isOpen && outlook.isCurrent && scene.payments && this.#paymentRow(scene.payments),
      receiptRow(this.desk.connection, outlook.view.board),
    ];
  }

  /** The latest move that the server has, and that no undo in the queue takes back. */
  get #lastConfirmed() {
    return this.scene.undoable[this.undosAhead];
  }

  #undo() {
    const { desk } = this;
    const { queue } = desk;
    const last = queue.ahead.findLast((item) => item.path === "moves");
    const inserted = this.scene.undoable.find(({ line }) => line === this.lastSent?.inserts);
    if (inserted) {
      const changes = [{ entry: inserted.entry, action: "remove" }];
      return this.record({ path: "corrections", body: { changes }, label: say("undo_of", inserted) });
    }
    const { line, restores, leaves } = last?.body ?? this.#lastConfirmed;
    const undo = {
      path: "undo",
      body: {},
      label: say("undo_of", { line }),
      undoes: last?.id,
      says: { restores, leaves },
    };
    if (last && (!last.tried || last.refusal)) queue.discard([last.id]);
    else queue.add(undo, desk.positionSeen);
    this.undone = !line.includes("…") && { line, says: last?.says };
    this.lastSent = null;
    this.byHand.follow(null);
    desk.changed();
  }

  onChange() {
    if (location.hash === "#gap") {
      history.replaceState(null, "", location.pathname + location.search);
      buildPosition(this);
    }
    const { stopped } = this.desk.queue;
    if (stopped) this.undone = null;
    if (JSON.stringify(stopped) === this.lastStop) return;
    this.lastStop = JSON.stringify(stopped);
    // Another tab may have answered it.
    document.querySelector("dialog[open] .refusal")?.closest("dialog").close();
    if (stopped && !document.querySelector("dialog[open]")) resolveRefusal(this, stopped);
  }

  notices() {
    const { desk, undone } = this;
    const { stopped } = desk.queue;
    const redo = () => this.say(undone.line, undone.says);
    return [
      desk.connection.trouble && alarm(desk.connection.trouble),
      stopped &&
        alarm(
          say("stopped"),
          desk.button(say("fix_refused"), () => resolveRefusal(this, stopped), "primary"),
        ),
      this.isOpen && !stopped && permissionRow(this),
      undone && row([el("small", {}, say("undone")), undone.line], desk.button(say("redo"), redo)),
    ];
  }

  bar() {
    const canUndo = this.isOpen && (this.#lastConfirmed || this.ahead.some((item) => item.path === "moves"));
    return [this.desk.tool("undo", say("undo"), canUndo && (() => this.#undo())), ...this.turnButtons()];
  }
}

class Detour extends Table {
  constructor(recording, scene, title, resolve) {
    super(recording.desk);
    Object.assign(this, { recording, title, resolve, ahead: [], isDetour: true });
    this.scene = { ...scene, unasked: scene.unasked.filter((trigger) => !trigger.before) };
  }

  record(item) {
    this.desk.enter(this.recording);
    this.resolve(item);
  }

  notices() {
    return alarm(this.title);
  }

  bar() {
    return [this.desk.tool("close", say("cancel"), () => this.desk.enter(this.recording)), ...this.turnButtons()];
  }
}
