// The mouse and fingers on the canvas: drag, pinch, scroll, draw, select and place.

import { placeClip } from "../controls/transfer.js";
import { cellAt } from "../core/camera.js";
import { $ } from "../core/dom.js";
import { change } from "../core/frames.js";
import { notify } from "../core/notices.js";
import { complain } from "../core/server.js";
import { state, update } from "../core/state.js";
import { isEmbedded } from "../host.js";
import { pan, zoom } from "./navigation.js";
import { abandonStroke, beginStroke, extendStroke, finishStroke } from "./pencil.js";
import { isInSelection, moving, selecting } from "./selection.js";

const CLICK_PIXELS = 4;
const PINCH_RATIO = 1.4;
const WHEEL_NOTCH = 60;
const FAST_NOTCHES = 8;

const canvas = $("#universe");
/** The pixel of each pointer that is down. */
const pointers = new Map();

let gesture = null;
let wheel = 0;

const pixelOf = (event) => [Math.floor(event.clientX), Math.floor(event.clientY)];
const gap = ([ax, ay], [bx, by]) => Math.hypot(ax - bx, ay - by);

/** The gesture `drag`, or a call of `click` with the cell if the pointer hardly moves. */
function dragOrClick(start, drag, click) {
  let dragged = false;
  return {
    move(pixel) {
      dragged ||= gap(start, pixel) >= CLICK_PIXELS;
      if (dragged) drag.move(pixel);
    },
    end() {
      if (dragged) drag.end?.();
      else click?.(cellAt(state.camera, start))?.catch(complain);
    },
    abandon: drag.abandon,
  };
}

/** Pans, or clicks. */
function dragging(start, click) {
  let last = start;
  function move(pixel) {
    pan(last[0] - pixel[0], last[1] - pixel[1]);
    last = pixel;
  }
  return dragOrClick(start, { move }, click);
}

function pinching() {
  const measure = () => {
    const [a, b] = pointers.values();
    return [gap(a, b), [(a[0] + b[0]) >> 1, (a[1] + b[1]) >> 1]];
  };
  let [spread, middle] = measure();
  return {
    move() {
      const [nowSpread, nowMiddle] = measure();
      pan(middle[0] - nowMiddle[0], middle[1] - nowMiddle[1]);
      middle = nowMiddle;
      if (Math.max(nowSpread / spread, spread / nowSpread) > PINCH_RATIO) {
        zoom(Math.sign(nowSpread - spread), middle);
        spread = nowSpread;
      }
    },
  };
}

function drawing(start) {
  const stroke = beginStroke(cellAt(state.camera, start));
  return {
    move: (pixel) => state.camera.zoom === 0n && extendStroke(stroke, cellAt(state.camera, pixel)),
    end: () => finishStroke(stroke),
    abandon: () => abandonStroke(stroke),
  };
}

function gestureFor(event) {
  const { status, tool, camera } = state;
  const start = pixelOf(event);
  if (pointers.size > 1) return pinching();
  if (event.button !== 0 || !status) return dragging(start);
  if (status.placing) {
    // A finger cannot hover, so it moves the pattern and leaves placing it to the button.
    return dragging(start, event.pointerType === "touch" ? (clip) => update({ clip }) : placeClip);
  }
  if (tool === "pan" || (tool === "select" && status.mode === "ant")) return dragging(start);
  if (tool === "select") {
    if (isInSelection(start)) return dragOrClick(start, moving(start));
    return dragOrClick(start, selecting(start), () => change("select"));
  }
  if (camera.zoom > 0n) return dragging(start, () => notify("Zoom in to single cells to draw."));
  update({ running: false, following: false });
  if (status.mode === "life") return drawing(start);
  const command = tool === "draw" ? "place-ant" : "remove-ant";
  return dragging(start, (cell) => change(command, { cell: cell.map(String) }));
}

canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, pixelOf(event));
  gesture?.abandon?.();
  gesture = gestureFor(event);
});

canvas.addEventListener("pointermove", (event) => {
  if (pointers.has(event.pointerId)) {
    pointers.set(event.pointerId, pixelOf(event));
    gesture?.move(pixelOf(event));
  }
  const pointer = pixelOf(event);
  const carrying = state.status?.placing && event.pointerType !== "touch";
  update(carrying ? { pointer, clip: cellAt(state.camera, pointer) } : { pointer });
  canvas.classList.toggle("over-selection", isInSelection(pointer));
});

for (const type of ["pointerup", "pointercancel"]) {
  canvas.addEventListener(type, (event) => {
    pointers.delete(event.pointerId);
    (type === "pointerup" ? gesture?.end : gesture?.abandon)?.();
    gesture = null;
  });
}

canvas.addEventListener("pointerleave", () => update({ pointer: null }));
canvas.addEventListener("contextmenu", (event) => event.preventDefault());

canvas.addEventListener(
  "wheel",
  (event) => {
    // Until the user has clicked here, the wheel is for scrolling the notebook.
    if (isEmbedded && !document.hasFocus() && !event.ctrlKey) return;
    event.preventDefault();
    // A touchpad sends many small deltas, and a pinch on one comes with Ctrl and smaller still.
    // Shift turns the wheel sideways.
    const delta = event.deltaY || (event.shiftKey ? event.deltaX : 0);
    wheel += event.ctrlKey ? 5 * delta : delta;
    if (Math.abs(wheel) < WHEEL_NOTCH) return;
    zoom(-Math.sign(wheel) * (event.shiftKey ? FAST_NOTCHES : 1), pixelOf(event));
    wheel = 0;
  },
  { passive: false },
);
