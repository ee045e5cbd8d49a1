// @ts-nocheck
/** Building elements. */

const SVG = "http://www.w3.org/2000/svg";

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "onclick") node.addEventListener("click", value);
    else if (value === true) node.setAttribute(name, "");
    else if (value || value === 0) node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

function present(children) {
  return children.flat(2).filter((child) => child || child === 0);
}

/** Strings are always added as text, so no name or note can become markup. */
export function el(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

export function byId(id) {
  return document.getElementById(id);
}

export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS(SVG, tag), attributes, children);
}

export function setChildren(node, ...children) {
  node.replaceChildren(...present(children));
}

function sameFrame(one, other) {
  return (
    one.nodeName !== "BUTTON" && one.nodeType === Node.ELEMENT_NODE && one.cloneNode().isEqualNode(other.cloneNode())
  );
}

/**
 * Like setChildren, but keeps the nodes that would not change, so that a step lays out only what it changed.
 * A kept button keeps its listener, so a button's markup must say all that its listener depends on.
 */
export function updateChildren(node, ...children) {
  const [old, wanted] = [[...node.childNodes], present(children)];
  for (const [index, child] of wanted.entries()) {
    const current = old[index];
    if (!current) node.append(child);
    else if (current.isEqualNode(child)) continue;
    else if (sameFrame(current, child)) updateChildren(current, [...child.childNodes]);
    else current.replaceWith(child);
  }
  for (const extra of old.slice(wanted.length)) extra.remove();
}

export function button(className, onclick, attributes = {}, ...children) {
  return el("button", { type: "button", class: className, onclick, ...attributes }, ...children);
}

export function classes(always, sometimes) {
  return [always, ...Object.keys(sometimes).filter((name) => sometimes[name])].join(" ");
}

export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));
}

export function signed(amount) {
  return amount < 0 ? `−${-amount}` : `+${amount}`;
}
