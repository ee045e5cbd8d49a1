// @ts-nocheck
/** The table as it is now, whose lines go to the queue; and a table at another moment, which gives back one line. */

import { amounts } from "../../shared/board/card-text.js";
import { el } from "../../shared/dom.js";
import { alarm, receiptRow, row } from "../desk/rows.js";
import { choose } from "../desk/sheet.js";
import { say, term } from "../page.js";
import { leftToTheTable } from "./added-cards.js";
import { correctionRow } from "./history.js";
import { permissionRow } from "./permissions.js";
import { buildPosition } from "./position.js";
import { resolveRefusal } from "./refusals.js";
import { Table } from "./table.js";
import { nextUndo } from "./undoing.js";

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
    this.record({ path: "corrections", body: { changes }, label: olvida });
  }

  /** One line, picked by taps in another scene. */
  lineAt(scene, title, onCancel) {
    return new Promise((resolve) => this.desk.enter(new Detour(this, scene, title, resolve, onCancel)));
  }

  /** The last move as it was sent. The server does not repeat the card that a search found. */
  get #lastLine() {
    const [{ line }, sent] = [this.scene.payments, this.lastSent?.body.line];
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

  #undo() {
    const { desk } = this;
    const { queue } = desk;
    const { queued, line, item } = nextUndo(this.scene, queue.ahead);
    if (queued && (!queued.tried || queued.refusal)) queue.discard([queued.id]);
    else queue.add({ ...item, label: line ? say("undo_of", { line }) : say("undo_correction") }, desk.positionSeen);
    this.undone = line && !line.includes("…") && { line, says: queued?.says };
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
      this.isOpen && correctionRow(this),
      this.isOpen && !stopped && permissionRow(this),
      undone && row([el("small", {}, say("undone")), undone.line], desk.button(say("redo"), redo)),
    ];
  }

  bar() {
    const next = this.isOpen && nextUndo(this.scene, this.desk.queue.ahead);
    const [{ desk }, undo, label] = [this, next && (() => this.#undo()), say("undo_correction")];
    // Two lines of words leave no room for the icon.
    const tool =
      next && !next.line
        ? desk.button(label, undo, "stacked", el("small", {}, label))
        : desk.tool("undo", say("undo"), undo);
    return [tool, ...this.turnButtons()];
  }
}

class Detour extends Table {
  constructor(recording, scene, title, resolve, onCancel) {
    super(recording.desk);
    Object.assign(this, { recording, title, resolve, onCancel, ahead: [], isDetour: true });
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
    const cancel = () => {
      this.desk.enter(this.recording);
      this.onCancel?.();
    };
    return [this.desk.tool("close", say("cancel"), cancel), ...this.turnButtons()];
  }
}
