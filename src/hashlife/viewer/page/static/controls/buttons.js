// The buttons and fields around the canvas: what they do, and how they look now.

import { $, element } from "../core/dom.js";
import { brief, isPowerOfTwo, log2 } from "../core/numbers.js";
import { Cancelled, complain } from "../core/server.js";
import { onChange, state, update } from "../core/state.js";
import { ACTIONS, isEnabled, labelOf, paused, perform } from "./actions.js";

const LARGEST_PLAIN_POWER = 512n;

const buttons = document.querySelectorAll("[data-action]");

function showButton(button) {
  const name = button.dataset.action;
  const action = ACTIONS[name];
  const [key] = action.keys;
  setAttribute(button, "title", key ? `${labelOf(name)} (${key})` : labelOf(name));
  if (!button.textContent) setAttribute(button, "aria-label", labelOf(name));
  if (action.pressed) setAttribute(button, "aria-pressed", String(action.pressed()));
  button.toggleAttribute("disabled", !isEnabled(action));
}

/** Setting even the same value would restyle the page on every frame. */
function setAttribute(node, name, value) {
  if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

function showStepSize({ step }) {
  const asPower = step > LARGEST_PLAIN_POWER && isPowerOfTwo(step);
  const size = asPower ? ["2", element("sup", {}, log2(step))] : [brief(step)];
  $("#step-size").replaceChildren("Step ", ...size);
}

/** `hashlife.play` may ask for a pace that the menu does not have. */
function showPace({ pace }) {
  const menu = $("#pace");
  const options = [...menu.options];
  if (!options.some(({ value }) => Number(value) === pace)) {
    const faster = options.find(({ value }) => Number(value) > pace);
    menu.add(new Option(`${Number(pace.toPrecision(2))} / s`, pace), faster);
  }
  menu.value = pace;
}

onChange((changes) => {
  if ("step" in changes) showStepSize(state);
  if ("pace" in changes) showPace(state);
  if (!state.status) return;
  setAttribute(document.body, "data-mode", state.status.mode);
  setAttribute(document.body, "data-tool", state.status.placing ? "place" : state.tool);
  const icon = state.running ? "images/icons.svg#icon-pause" : "images/icons.svg#icon-play";
  setAttribute($("[data-action=run] use"), "href", icon);
  $("#selected").toggleAttribute("hidden", !state.selection || state.status.placing);
  $("#placing").toggleAttribute("hidden", !state.status.placing);
  for (const button of buttons) showButton(button);
});

for (const button of buttons) {
  button.addEventListener("click", (event) => {
    // After a click with the mouse, Space should step the pattern and not press this again.
    if (event.detail) button.blur();
    if (state.status) perform(ACTIONS[button.dataset.action]);
  });
}

let isPaceClicked = false;

for (const type of ["pointerdown", "blur"]) {
  $("#pace").addEventListener(type, () => {
    isPaceClicked = type === "pointerdown";
  });
}

$("#pace").addEventListener("change", ({ target }) => {
  update({ pace: Number(target.value) });
  if (isPaceClicked) target.blur();
});

$("#jump").addEventListener("submit", (event) => {
  event.preventDefault();
  document.activeElement.blur();
  const field = event.target.elements.count;
  const count = field.value;
  field.value = "";
  paused("go-to", { count }).catch((error) => {
    // A count that is refused comes back, to be mended.
    if (!(error instanceof Cancelled)) field.value ||= count;
    complain(error);
  });
});
