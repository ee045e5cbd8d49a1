/** Letting time pass under the timers of `browser.js`. */

import { setImmediate } from "node:timers/promises";
import { timers } from "./browser.js";

/** Lets everything run that is not waiting for a timer. */
export function settle() {
  return setImmediate();
}

/** Fires each timer that was set for at most so long, once. */
export async function pass(milliseconds) {
  for (const timer of [...timers].filter((each) => each.milliseconds <= milliseconds)) {
    timers.delete(timer);
    timer.run();
  }
  await settle();
}
