// @ts-nocheck
/**
 * One move of a seat's, put together a tap at a time. Its options come with the scene, each with the `taps` that open
 * it. One with a `path` has more to choose: its `next` step, or else the one that the server gives for that path.
 */

import { Refusal } from "../../shared/api.js";
import { cardText, printedStats } from "../../shared/board/card-text.js";
import { button, el } from "../../shared/dom.js";
import { matching, searchSheet } from "../desk/picker.js";
import { sheet, tell } from "../desk/sheet.js";
import { say, term, zoneOf } from "../page.js";

const BACK = Symbol("back");
const MOST_WITHOUT_SEARCH = 12;
const MOST_BUTTONS = 40;
const RETRY_MS = 1500;

export function grouped(options, depth) {
  const groups = new Map();
  for (const option of options.filter((each) => each.taps[depth])) {
    const key = JSON.stringify(option.taps[depth]);
    if (!groups.has(key)) groups.set(key, { ...option.taps[depth], options: [] });
    groups.get(key).options.push(option);
  }
  return [...groups.values()];
}

export function offered(answers) {
  const places = answers.flatMap((each) => (each.player ? `${each.player}.vida` : (each.cards ?? [])));
  return Object.fromEntries(places.map((place) => [place, "offered"]));
}

/** Shows the text of `cards`, which are pairs of a name and its printed card. */
function showCards(title, cards) {
  const words = { word: term };
  const drawn = ([name, printed]) => [el("h3", {}, name), ...cardText(words, printed), printedStats(words, printed)];
  return sheet(title, () => el("div", { class: "several-cards" }, cards.flatMap(drawn)));
}

function search(title, choices) {
  const labels = choices.map(({ label }) => label).sort((one, other) => one.localeCompare(other));
  return searchSheet(title, (typed, answer) => {
    // Nothing is listed at first, so that a second tap on the button that opened it lands on no name.
    if (!typed) return null;
    const pick = (label) =>
      button("action", () => answer(choices.find((each) => each.label === label).value), {}, label);
    const found = matching(labels, typed).slice(0, MOST_BUTTONS);
    return found.length ? found.map(pick) : el("p", { class: "none" }, say("seat.no_match"));
  });
}

/** Answers as choices. Two of one name are told apart by where they are. */
function labelled(answers, isWordy) {
  const isShared = (one) => answers.some((other) => other !== one && other.label === one.label);
  const label = (each) =>
    each.zone && isShared(each) ? `${each.label} · ${zoneOf(each.zone, each.owner)}` : each.label;
  const className = (each) => (each.ends ? "primary" : isWordy ? "long" : "");
  return answers.map((each) => ({ label: label(each), value: each, className: className(each) }));
}

export class Choosing {
  /**
   * `about` is { title, printed, text, selected, concerns }: the card whose move or question it is, the text that
   * asks, and the ids to mark on the board.
   */
  constructor(desk, about) {
    Object.assign(this, { desk, about, position: desk.scene.position });
    // Each question so far, with its answer.
    this.trail = [];
  }

  /** Whether its question is the one on the desk. */
  get isOpen() {
    return Boolean(this.question) && this.desk.question?.owner === this.question;
  }

  /**
   * Asks until one line is left. A tap with no rival is skipped, unless the card may only have been tapped to be read.
   */
  async line(options, { depth = 1, isMeant = true } = {}) {
    let at = isMeant ? this.#narrowed(options, depth) : { answers: grouped(options, depth), depth };
    while (!at.line) {
      const answer = await (at.answers ? this.#ask(at) : this.#fetch(at));
      if (answer === BACK) at = this.trail.pop().at;
      else if (!at.answers) at = answer;
      else {
        this.trail.push({ at, answer });
        at = answer.options ? this.#narrowed(answer.options, at.depth + 1) : this.#after(answer);
      }
    }
    return at.line;
  }

  #narrowed(options, from) {
    let depth = from;
    while (grouped(options, depth).length === 1) depth += 1;
    const answers = grouped(options, depth);
    return answers.length ? { answers, depth } : this.#after(options[0]);
  }

  #after({ line, path, next }) {
    if (next) return { ...next, answers: next.options };
    return path ? { path } : { line };
  }

  #put(question) {
    const { title, selected, concerns = [] } = this.about;
    const tapped = this.trail.map(({ at, answer }) => at.asks && answer.id).filter(Boolean);
    const chosen = Object.fromEntries([...concerns, ...tapped].map((id) => [id, "selected"]));
    const otherwise = this.trail.length > 0 && { label: say("seat.back"), value: BACK };
    const marks = { ...chosen, ...question.marks };
    this.question = {};
    return this.desk.ask({ title, selected, otherwise, ...question, marks, owner: this.question });
  }

  #detail(prompt) {
    const steps = this.trail.filter(({ at, answer }) => at.asks && !answer.ends);
    const names = steps.map(({ answer }) => answer.label).join(", ");
    const { text } = this.about;
    return [
      text && el("small", {}, text),
      names && el("small", {}, say("seat.so_far", { names })),
      el("span", {}, prompt),
    ];
  }

  /** What the card says besides the abilities that its buttons already say. */
  #unsaid(answers) {
    const texts = (this.about.printed?.abilities ?? []).map(([text]) => text);
    return texts.filter((text) => !answers.some(({ label }) => label?.includes(text))).join(" ");
  }

  #info(at) {
    const { title, printed } = this.about;
    const cards = Object.entries({ ...(printed && { [title]: printed }), ...at.printed });
    return cards.length > 0 && (() => showCards(say("text"), cards));
  }

  #ask(at) {
    const taken = this.trail.filter((each) => each.at.asks).map(({ answer }) => answer.id);
    const left = (each) => {
      const ids = each.cards.filter((id) => !taken.includes(id));
      return at.asks && ids.length ? { ...each, cards: ids } : each;
    };
    const answers = at.answers.map((each) => (each.cards ? left(each) : each));
    const onBoard = answers.filter((each) => each.player || each.cards?.length);
    const choices = labelled(
      answers.filter((each) => !onBoard.includes(each)),
      at.asks === "option",
    );
    const asked = at.prompt ?? (at.depth === 0 ? say("seat.which_card") : answers.find((each) => each.asks)?.asks);
    const prompt = at.prompt && onBoard.length ? `${asked} ${say("tap_it")}` : asked;
    const [ends, others] = [true, false].map((ending) => choices.filter(({ value }) => Boolean(value.ends) === ending));
    const isLong = others.length > MOST_WITHOUT_SEARCH;
    const question = {
      detail: this.#detail(prompt || (!this.about.selected && !this.about.text && this.#unsaid(answers))),
      info: this.#info(at),
      reselects: !at.asks && at.depth === 1,
      marks: offered(onBoard),
      choices: [
        isLong && { label: `${say("search")}…`, value: { searches: true }, className: "primary" },
        ...ends,
        ...(others.length > MOST_BUTTONS ? [] : others),
      ].filter(Boolean),
      card: (id) => {
        const answer = onBoard.find((each) => each.cards?.includes(id));
        return answer && { ...answer, id };
      },
      player: (player) => onBoard.find((each) => each.player === player),
    };
    return this.#searchable(question, () => search(asked ?? this.about.title, others));
  }

  /** Asks a question that has a search. It stays on the desk under the search, which may be closed unanswered. */
  async #searchable(question, searching) {
    let answer = await this.#put(question);
    while (answer.searches) answer = await Promise.race([this.#put(question), searching()]);
    this.desk.question = null;
    return answer;
  }

  /** Asks the server for the next step, for as long as the player waits. They can go back meanwhile. */
  #fetch({ path }) {
    const { desk } = this;
    const back = this.#put({ detail: this.#detail(say("seat.loading")) });
    const { question } = this;
    const isWanted = () => desk.question?.owner === question;
    const tries = new Promise((resolve) => {
      const attempt = async () => {
        try {
          const step = await desk.connection.api.get("choices", { after: this.position, path });
          if (isWanted()) resolve({ ...step, answers: step.options });
        } catch (error) {
          if (!isWanted()) return;
          if (error instanceof Refusal) return this.giveUp(error.kind === "stale" ? undefined : error.message);
          desk.question.detail = this.#detail(say("seat.unreachable"));
          desk.draw();
          setTimeout(() => isWanted() && attempt(), RETRY_MS);
        }
      };
      attempt();
    });
    return Promise.race([back, tries]);
  }

  giveUp(message = say("seat.moved_on")) {
    this.desk.cancel();
    tell(say("not_played"), message);
  }
}
