/** Keeps the keyboard's place when a redraw disables or removes the control that has it. */

/** @param {Element} control */
function selectorOf(control) {
  const name = ["data-action", "data-place"].find((each) => control.hasAttribute(each));
  return name && `[${name}="${CSS.escape(control.getAttribute(name) ?? "")}"]:not(:disabled)`;
}

export class FocusKeeper {
  /** @type {string | undefined} */
  #wanted;
  #rest;

  /** @param {HTMLElement} rest where the focus waits until its control is back, just before whatever is on offer */
  constructor(rest) {
    this.#rest = rest;
    rest.tabIndex = -1;
  }

  /** @param {() => void} redraw */
  keepThrough(redraw) {
    const focused = document.activeElement;
    if (!focused?.closest("main")) return redraw();
    if (focused !== this.#rest) this.#wanted = selectorOf(focused);
    redraw();
    if (focused !== this.#rest && focused.isConnected && !focused.matches(":disabled")) return;
    const control = this.#wanted && document.querySelector(this.#wanted);
    (control instanceof HTMLElement ? control : this.#rest).focus({ preventScroll: true });
  }
}
