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

/** Of two actions with one key, the later has it for as long as it is enabled. */
function actionFor(key) {
  const actions = Object.values(ACTIONS).filter(({ keys }) => keys.includes(key));
  return actions.findLast(isEnabled) ?? actions[0];
}

/** Tab steps only for someone who has used the pointer here since last moving by keyboard. */
let usesPointer = false;

for (const type of ["pointerdown", "drop"]) {
  document.addEventListener(type, () => {
    usesPointer = true;
  });
}

/** Whether the browser needs the key, to move the focus or to press the button that has it. */
function isForFocus(key, event) {
  // The focus lingers for a moment in a dialog that has just closed.
  const isOnControl = !event.target.matches("body, dialog, dialog *");
  if (key === "Tab" && (isOnControl || event.shiftKey)) usesPointer = false;
  if (key === "Tab") return !usesPointer;
  return isOnControl && ["Space", "Shift+Space", "Enter"].includes(key);
}

document.addEventListener("keydown", (event) => {
  const key = keyOf(event);
  if (isForForm(event)) {
    if (key === "Escape" && !$("dialog[open]")) event.target.blur();
    return;
  }
  if (event.altKey || BROWSERS_KEYS.includes(key) || isForFocus(key, event)) return;
  const action = actionFor(key);
  if (!action || !isEnabled(action)) return;
  event.preventDefault();
  // Held down, Enter would start and stop by turns.
  if (!(key === "Enter" && event.repeat)) perform(action);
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
