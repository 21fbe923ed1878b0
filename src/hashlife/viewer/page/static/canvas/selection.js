// Selecting a rectangle, and dragging its cells. A box is [x, y, width, height], in BigInts.

import { cellAt } from "../core/camera.js";
import { change, refresh } from "../core/frames.js";
import { greatest, least } from "../core/numbers.js";
import { complain } from "../core/server.js";
import { state, update } from "../core/state.js";

export function isInSelection(pixel) {
  if (!state.selection) return false;
  const [left, top, width, height] = state.selection;
  const [x, y] = cellAt(state.camera, pixel);
  return left <= x && x < left + width && top <= y && y < top + height;
}

/** The gesture that selects from one pixel to another. */
export function selecting(start) {
  const [startX, startY] = cellAt(state.camera, start);
  return {
    move(pixel) {
      const [x, y] = cellAt(state.camera, pixel);
      const cellsInPixel = 1n << state.camera.zoom;
      const [left, top] = [least(x, startX), least(y, startY)];
      const width = greatest(x, startX) - left + cellsInPixel;
      const height = greatest(y, startY) - top + cellsInPixel;
      update({ selection: [left, top, width, height], holding: true, following: false });
    },
    end: () => release("select", { box: state.selection.map(String) }),
    abandon: letGo,
  };
}

/** The gesture that drags the selected cells. */
export function moving(start) {
  const [startX, startY] = cellAt(state.camera, start);
  const [left, top, width, height] = state.selection;
  return {
    move(pixel) {
      const [x, y] = cellAt(state.camera, pixel);
      const [right, down] = [x - startX, y - startY];
      const selection = [left + right, top + down, width, height];
      update({ selection, shift: [right, down], holding: true, running: false, following: false });
    },
    end: () => release("move-selection", { by: state.shift.map(String) }),
    abandon: letGo,
  };
}

function release(command, fields) {
  update({ shift: null });
  change(command, fields).catch(complain).finally(letGo);
}

/** From the next frame on, the server again says what is selected. */
function letGo() {
  update({ holding: false, shift: null });
  refresh();
}
