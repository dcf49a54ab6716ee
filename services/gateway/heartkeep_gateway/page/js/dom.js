// Elements are only ever built here, and a string only ever becomes a text node.

const SVG = "http://www.w3.org/2000/svg";

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice("on".length), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

/** `el("p.hint", {id: "a", onclick: f}, "text", node)`. Empty children are left out. */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), { class: classes.join(" ") || null, ...attributes }, children);
}

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS(SVG, tag), attributes, children);

export function fill(node, ...children) {
  node.replaceChildren(...present(children));
  return node;
}

export const byId = (id) => document.getElementById(id);

/** Say something to a screen reader, once it has finished speaking. */
export const announce = (text) => fill(byId("announcer"), el("p", {}, text));

/** Move focus to something that replaced the control that had it. */
export function focusOn(node) {
  node.tabIndex = -1;
  node.focus({ preventScroll: true });
}

/** Load the page again, with nothing of this one left on show meanwhile. */
export function startAfresh() {
  fill(document.body);
  location.reload();
}

const ICONS = {
  thumb: "M7 11v9H4v-9zM7 11l4-7c2 0 2.6 1.5 2.2 3l-.7 3H18a2 2 0 0 1 2 2.4l-1.2 6a2 2 0 0 1-2 1.6H7",
  bookmark: "M7 4h10v16l-5-4-5 4z",
};

export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
