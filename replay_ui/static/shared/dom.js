// @ts-nocheck
/** Building elements. */

const SVG = "http://www.w3.org/2000/svg";

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    // As a property, a handler can be replaced when its element is kept by an update.
    if (name.startsWith("on")) node[name] = value || null;
    else if (value === true) node.setAttribute(name, "");
    else if (value || value === 0) node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

function present(children) {
  return children.flat(2).filter((child) => child || child === 0);
}

/** Makes an element. Strings are added as text, so no name or note can become markup; false and null are left out. */
export function el(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

export function byId(id) {
  return document.getElementById(id);
}

export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS(SVG, tag), attributes, children);
}

/** Replaces all that a node holds. To redraw the same thing, use `updateChildren`. */
export function setChildren(node, ...children) {
  node.replaceChildren(...present(children));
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
