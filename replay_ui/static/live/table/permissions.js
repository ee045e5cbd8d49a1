// @ts-nocheck
/** A recorded move that the rules alone do not allow: any card whose unread text might is one tap away. */

import { el } from "../../shared/dom.js";
import { alarm } from "../desk/rows.js";
import { say } from "../page.js";
import { Saved } from "../sync/saved.js";
import { insertBefore } from "./history.js";

const answeredNo = new Saved("no-card-allows");

/** Asks which card allowed the latest such move. It waits for its answer, since a queue may bring several at once. */
export function permissionRow(recording) {
  const { desk, scene } = recording;
  const queued = desk.queue.items.filter((item) => item.path === "permissions").map((item) => item.body.entry);
  const undone = scene.undoable.slice(0, recording.undosAhead).map((move) => move.line);
  const settled = [...queued, ...(answeredNo.read() ?? [])];
  const open = (scene.questions ?? []).filter(({ entry, line }) => !settled.includes(entry) && !undone.includes(line));
  if (!open.length) return null;
  const [{ entry, line, why, cards, lacks_before }] = open;
  const permit = (card) => () =>
    desk.send({ path: "permissions", body: { entry, card }, label: say("permits", { card, line }) });
  const deny = () => {
    answeredNo.write([...(answeredNo.read() ?? []), entry]);
    desk.draw();
  };
  if (lacks_before)
    return alarm(
      [`${say("answer_lacking")} ${line}`, el("small", {}, why)],
      desk.button(say("record"), () => insertBefore(recording, lacks_before, line), "primary"),
      desk.button(say("leave_it"), deny),
    );
  const title = open.length > 1 ? say("which_permits_of", { number: open.length }) : say("which_permits");
  return el(
    "div",
    { class: "permission" },
    el("p", {}, el("b", {}, title), " ", line, el("small", {}, why)),
    el(
      "div",
      { class: "chips" },
      el(
        "div",
        { class: "strip-of-names" },
        cards.map((card) => desk.button(`por ${card}`, permit(card), "chip", card)),
      ),
      desk.button(say("no_card"), deny),
    ),
  );
}
