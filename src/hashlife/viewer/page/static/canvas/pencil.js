// The pencil. A stroke shows at once, and goes to the server as one edit when it ends. Under a
// rule of more than two states, a picker chooses the ink: the state in which it draws.

import { hasHexagons } from "../core/camera.js";
import { $, element } from "../core/dom.js";
import { change } from "../core/frames.js";
import { complain } from "../core/server.js";
import { onChange, state, update } from "../core/state.js";

export function beginStroke(cell) {
  const stroke = { cells: [cell], ink: state.tool === "erase" ? 0 : state.ink, sent: false };
  update({ strokes: [...state.strokes, stroke] });
  return stroke;
}

/** In a straight line, since a quick pointer skips cells. */
export function extendStroke(stroke, [x, y]) {
  const [fromX, fromY] = stroke.cells.at(-1);
  const [across, down] = [Number(x - fromX), Number(y - fromY)];
  // Hexagons do not touch along the diagonal from the south-west to the north-east.
  const aslant = hasHexagons(state.camera) ? across - down : 0;
  const length = Math.max(Math.abs(across), Math.abs(down), Math.abs(aslant));
  for (let done = 1; done <= length; done++) {
    const part = (whole) => BigInt(Math.round((whole * done) / length));
    stroke.cells.push([fromX + part(across), fromY + part(down)]);
  }
  update({ strokes: state.strokes });
}

export async function finishStroke(stroke) {
  try {
    const cells = stroke.cells.map((cell) => cell.map(String));
    await change("draw", { cells, state: String(stroke.ink) });
    stroke.sent = true;
  } catch (error) {
    complain(error);
    abandonStroke(stroke);
  }
}

export function abandonStroke(stroke) {
  update({ strokes: state.strokes.filter((other) => other !== stroke) });
}

const picker = $("#inks");

let shownInks = "";

function swatch(colour, index) {
  const ink = index + 1;
  const sample = element("i", {});
  sample.style.background = colour;
  const label = `State ${ink}`;
  const button = element("button", { ariaLabel: label, title: label }, sample, String(ink));
  button.addEventListener("click", (event) => {
    if (event.detail) button.blur();
    update({ ink });
  });
  return button;
}

function markChosen() {
  for (const [index, button] of [...picker.children].entries()) {
    button.ariaPressed = String(index + 1 === state.ink);
  }
  const chosen = picker.children[state.ink - 1];
  if (!chosen) return;
  // `scrollIntoView` would also scroll a notebook that the page is in.
  picker.scrollLeft = chosen.offsetLeft - (picker.clientWidth - chosen.offsetWidth) / 2;
  picker.scrollTop = chosen.offsetTop - (picker.clientHeight - chosen.offsetHeight) / 2;
}

onChange((changes) => {
  if (!state.frame) return;
  const { inks } = state.frame;
  if (state.ink > Math.max(inks.length, 1)) return update({ ink: 1 });
  const isWanted = inks.length > 1 && state.tool === "draw" && !state.status.placing;
  picker.toggleAttribute("hidden", !isWanted);
  const isNew = String(inks) !== shownInks;
  if (isNew) {
    shownInks = String(inks);
    picker.replaceChildren(...inks.map(swatch));
  }
  if (isNew || "ink" in changes || "tool" in changes) markChosen();
});
