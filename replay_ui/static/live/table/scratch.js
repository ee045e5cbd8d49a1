// @ts-nocheck
/** A scratch board: the table's own controls, on moves that the server judges and never stores. */

import { Api, Refusal } from "../../shared/api.js";
import { el } from "../../shared/dom.js";
import { alarm, row } from "../desk/rows.js";
import { choose, tell } from "../desk/sheet.js";
import { page, say } from "../page.js";
import { cardsOf } from "../sync/connection.js";
import { Table } from "./table.js";

const RETRY_MS = 2000;

/** Stands where the page's connection does, with a queue that is always empty. */
export class Trial {
  constructor(onChange) {
    this.api = new Api(page.trial?.root ?? `/matches/${page.match}`);
    this.queue = { items: [], unsent: [], ahead: [] };
    this.onChange = onChange;
    this.lines = [];
  }

  async run() {
    try {
      this.cards = await cardsOf(this.api, "");
      this.trouble = null;
      await this.play([]);
    } catch (error) {
      this.trouble = error instanceof Refusal ? error.message : say("offline");
      if (!(error instanceof Refusal)) setTimeout(() => this.run(), RETRY_MS);
      this.onChange();
    }
  }

  async play(lines) {
    const { verdicts, drawing } = await this.api.post("scratch", { lines, ...page.scratch });
    this.verdict = verdicts.length > 0 && { ...verdicts.at(-1), line: lines.at(-1) };
    this.lines = lines.filter((_, at) => verdicts[at].played);
    this.scene = { ...drawing, version: lines.join("\n"), unasked: drawing.unasked.filter((each) => !each.before) };
    this.onChange();
  }
}

export class Scratch extends Table {
  ahead = [];
  isDetour = true;

  get scene() {
    return this.desk.scene;
  }

  async #try(lines) {
    try {
      await this.desk.connection.play(lines);
    } catch (error) {
      if (!error.meanings?.length)
        return tell(say("not_played"), error instanceof Refusal ? error.message : say("offline"));
      const choices = error.meanings.map((line) => ({ label: line, value: line, className: "long" }));
      this.#try([...lines.slice(0, -1), await choose(say("which_one"), choices)]);
    }
  }

  record({ body }) {
    this.#try([...this.desk.connection.lines, body.line]);
  }

  help() {
    return alarm(say("scratch.help"));
  }

  notices() {
    const { verdict } = this.desk.connection;
    if (!verdict) return this.help();
    const link = (rule) => [el("a", { href: `/rules#r${rule}`, target: "_blank" }, rule), " "];
    if (!verdict.broken.length)
      return row([el("b", {}, say("scratch.legal")), el("span", {}, verdict.rules.flatMap(link))]);
    const why = verdict.broken.map(({ rule, message }) => el("span", {}, link(rule), message));
    return alarm([el("b", {}, say(verdict.played ? "scratch.illegal" : "scratch.impossible")), ...why]);
  }

  bar() {
    const { lines } = this.desk.connection;
    const undo = lines.length > 0 && (() => this.#try(lines.slice(0, -1)));
    return [this.desk.tool("undo", say("undo"), undo), ...this.turnButtons()];
  }
}
