// A map of the whole pattern, which appears when some of the pattern is out of view.

import { cellAt, decode, pixelOf } from "../core/camera.js";
import { $ } from "../core/dom.js";
import { complain, send } from "../core/server.js";
import { onChange, state } from "../core/state.js";
import { centreOn, seenBox } from "./navigation.js";

/** The least milliseconds between two pictures, so that the map does not slow a run. */
const INTERVAL = 300;
const LEAST_MARKER = 9;

const panel = $("#minimap");
const canvas = $("canvas", panel);
const pen = canvas.getContext("2d", { alpha: false });

/** The last picture from the server, and its camera. */
let map = null;
let stale = false;
let fetching = false;
let dragging = false;

function isNeeded() {
  const box = state.frame?.box;
  if (!state.mapping || !box) return false;
  const [x, y, width, height] = box;
  // A box of hexagons leans to the right, so these two corners reach the furthest.
  const [left, bottom] = pixelOf(state.camera, [x, y + height]);
  const [right, top] = pixelOf(state.camera, [x + width, y]);
  return dragging || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
}

async function fetchMap() {
  if (fetching || !stale || panel.hidden || !canvas.clientWidth) return;
  [stale, fetching] = [false, true];
  try {
    const size = [canvas.clientWidth, canvas.clientHeight].map(String);
    const reply = await send("map", { size, theme: state.theme });
    const bitmap = await createImageBitmap(new Blob([reply.data], { type: "image/png" }));
    map?.bitmap.close();
    map = { bitmap, camera: decode(reply) };
    paint();
  } catch {
    // The request for the main picture meets the same trouble, and reports it.
  }
  setTimeout(() => {
    fetching = false;
    fetchMap();
  }, INTERVAL);
}

function paint() {
  if (!map) return;
  const { width, height } = map.bitmap;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(map.bitmap, 0, 0);

  const [x, y, across, down] = seenBox();
  const first = pixelOf(map.camera, [x, y]);
  const last = pixelOf(map.camera, [x + across, y + down]);
  const [left, markerWidth] = markerSpan(first[0], last[0], width);
  const [top, markerHeight] = markerSpan(first[1], last[1], height);
  pen.strokeStyle = state.frame.colours.mark;
  pen.lineWidth = 2;
  pen.strokeRect(left, top, markerWidth, markerHeight);
}

/** Where the view's outline begins, and its length. A view that is off the map is at its edge. */
function markerSpan(first, last, side) {
  const clamp = (pixel, most) => Math.min(Math.max(pixel, 1), most);
  const [begin, end] = [clamp(first, side - 1), clamp(last, side - 1)];
  const length = Math.max(end - begin, LEAST_MARKER);
  return [clamp(Math.round((begin + end - length) / 2), side - 1 - length), length];
}

const cellUnder = (event) => cellAt(map.camera, [event.offsetX, event.offsetY]);

/** One pixel of the map may be far larger than the view, so the server finds cells to land on. */
async function land() {
  const { camera } = state;
  const fields = { box: seenBox().map(String), pixel: String(1n << map.camera.zoom) };
  const { cell } = await send("land", fields);
  if (cell && state.camera === camera) centreOn(cell.map(BigInt));
}

canvas.addEventListener("pointerdown", (event) => {
  if (!map) return;
  canvas.setPointerCapture(event.pointerId);
  dragging = true;
  centreOn(cellUnder(event));
});

canvas.addEventListener("pointermove", (event) => dragging && centreOn(cellUnder(event)));

canvas.addEventListener("lostpointercapture", () => {
  dragging = false;
  land().catch(complain);
});

onChange((changes) => {
  if (!(changes.frame || changes.camera || "mapping" in changes)) return;
  stale ||= Boolean(changes.frame);
  panel.toggleAttribute("hidden", !isNeeded());
  if (panel.hidden) return;
  paint();
  fetchMap();
});
