// What the page knows. The cells are not here: they stay on the server.

import { HOME } from "./camera.js";

export const state = {
  camera: HOME,
  /** Whether the next frame should fit the camera to the pattern, or to the "selection". */
  fitting: true,
  following: false,
  /** Whether the minimap may appear. */
  mapping: true,
  running: false,
  /** The generation at which a run stops by itself, as text. */
  until: null,
  /** The generations in a step. */
  step: 1n,
  /** Steps a second. */
  pace: 30,
  tool: "pan",
  /** The state in which the pencil draws. */
  ink: 1,
  theme: "light",
  /** The last picture from the server, and the figures that came with it. */
  frame: null,
  status: null,
  /** The pixel under the pointer. */
  pointer: null,
  /** The cell on which a pasted pattern is centred. */
  clip: null,
  /** How it meets the cells that are there: "or", "xor" or "copy". */
  pasteMode: "or",
  /** The selected box. While a gesture is `holding` it, frames do not change it. */
  selection: null,
  holding: false,
  /** How far the selected cells are being dragged. */
  shift: null,
  /** The cell that the camera was last sent to, which is ringed until the camera moves again. */
  target: null,
  /** Strokes that no frame shows yet. */
  strokes: [],
};

const listeners = [];

export function onChange(listener) {
  listeners.push(listener);
}

export function update(changes) {
  Object.assign(state, changes);
  for (const listener of listeners) listener(changes);
}
