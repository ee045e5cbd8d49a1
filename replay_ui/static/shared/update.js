/** Updating part of a page in place with morphdom 2.7.8, so that focus, scrolling and a tap under way survive it. */

import { el } from "./dom.js";
import morphdom from "./vendor/morphdom/morphdom-esm.js";

const KEYS = ["id", "data-key", "data-place", "data-action"];

/** @param {Node} node */
function keyOf(node) {
  if (!(node instanceof Element)) return undefined;
  const name = KEYS.find((each) => node.hasAttribute(each));
  return name && `${name} ${node.getAttribute(name)}`;
}

/**
 * Gives a kept element what copying the attributes of the wanted one would not.
 * @param {HTMLElement} kept
 * @param {HTMLElement} wanted
 */
function carryOver(kept, wanted) {
  kept.onclick = wanted.onclick;
  kept.oninput = wanted.oninput;
  kept.ontoggle = wanted.ontoggle;
  // The Content-Security-Policy refuses a style that is set as an attribute.
  if (kept.getAttribute("style") !== wanted.getAttribute("style")) kept.style.cssText = wanted.style.cssText;
  return true;
}

/**
 * Makes `root` hold `children`, as `el` takes them, by changing only what differs. Elements are paired by their order,
 * or by one of the KEYS, whose value must then be unique under `root`. Give one to whatever can change places.
 * @param {HTMLElement} root
 * @param {...unknown} children
 */
export function updateChildren(root, ...children) {
  const focused = document.activeElement;
  const hadFocus = root.contains(focused);
  morphdom(root, el("div", {}, ...children), { childrenOnly: true, getNodeKey: keyOf, onBeforeElUpdated: carryOver });
  if (!hadFocus || focused === document.activeElement || !(focused instanceof HTMLElement)) return;
  // A browser takes the focus from an element that is moved or removed, and the keyboard would start again at the top.
  if (!focused.isConnected && root.tabIndex < 0) root.tabIndex = -1;
  (focused.isConnected ? focused : root).focus({ preventScroll: true });
}
