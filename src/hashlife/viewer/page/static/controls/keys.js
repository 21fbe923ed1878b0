// Keyboard shortcuts, and the help that lists them.

import { $, element } from "../core/dom.js";
import { ACTIONS, GROUPS, isEnabled, perform } from "./actions.js";
import { isForForm } from "./transfer.js";

/** The browser turns these into events for transfer.js. */
const BROWSERS_KEYS = ["Ctrl+X", "Ctrl+C", "Ctrl+V"];
const SHOWN_AS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc" };

/** As actions.js spells it. Command counts as Ctrl, and Shift only where an action asks for it. */
function keyOf({ key, ctrlKey, metaKey, shiftKey }) {
  const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
  if (ctrlKey || metaKey) return `Ctrl+${shiftKey ? "Shift+" : ""}${name}`;
  return shiftKey && actionFor(`Shift+${name}`) ? `Shift+${name}` : name;
}

const actionFor = (key) => Object.values(ACTIONS).find(({ keys }) => keys.includes(key));

document.addEventListener("keydown", (event) => {
  const key = keyOf(event);
  if (isForForm(event)) {
    if (key === "Escape" && !$("dialog[open]")) event.target.blur();
    return;
  }
  const pressesButton = ["Space", "Enter"].includes(key) && event.target.matches("button");
  const action = actionFor(key);
  if (event.altKey || BROWSERS_KEYS.includes(key) || pressesButton || !action || !isEnabled(action))
    return;
  event.preventDefault();
  perform(action);
});

function line({ label, keys: [key] }) {
  const shown = key.replace(/\w+$/, (name) => SHOWN_AS[name] ?? name);
  return element("p", {}, element("span", {}, label), element("kbd", {}, shown));
}

for (const [heading, actions] of Object.entries(GROUPS)) {
  const lines = Object.values(actions)
    .filter(({ keys }) => keys.length)
    .map(line);
  $("#keys").append(element("section", {}, element("h3", {}, heading), ...lines));
}
