// Finding and making elements. Text goes in as text nodes, so nothing is ever read as HTML.

export const $ = (selector, within = document) => within.querySelector(selector);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const capitalized = (text) => text[0].toUpperCase() + text.slice(1);

/** Leaves text that has not changed alone, so that it can be selected during a run. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
