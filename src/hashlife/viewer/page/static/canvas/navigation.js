// Moves of the camera that the user makes. Each stops it from following.

import { cellAt, centred, panned, zoomed } from "../core/camera.js";
import { state, update } from "../core/state.js";

const middle = () => [innerWidth / 2, innerHeight / 2];

export const middleCell = () => cellAt(state.camera, middle());

export const pointedCell = () => state.pointer && cellAt(state.camera, state.pointer);

/** The cells in the window, as [x, y, width, height]. */
export function seenBox() {
  const [left, top] = cellAt(state.camera, [0, 0]);
  const [right, bottom] = cellAt(state.camera, [innerWidth, innerHeight]);
  return [left, top, right - left + 1n, bottom - top + 1n];
}

export function centreOn(cell) {
  update({ camera: centred(state.camera, cell, middle()), following: false });
}

export function pan(right, down) {
  update({ camera: panned(state.camera, right, down), following: false });
}

export function zoom(notches, pixel = middle()) {
  update({ camera: zoomed(state.camera, notches, pixel), following: false });
}
