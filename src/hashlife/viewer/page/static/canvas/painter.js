// Paints the last frame where the camera now puts it, so that the view moves without the server.

import { hasHexagons, pixelOf, toMiddle } from "../core/camera.js";
import { $ } from "../core/dom.js";
import { onChange, state } from "../core/state.js";
import { outlineHexagons, paintHexagons } from "./hexagons.js";

const LEAST_GRID_SCALE = 6;
const LEAST_ANT_RADIUS = 8;
const LEAST_TARGET_RADIUS = 12;
const SELECTION_OPACITY = 0.14;
const DASHES = [5, 4];
const QUARTER_TURNS = { E: 0, S: 1, W: 2, N: 3 };
const PAINTED = ["camera", "frame", "strokes", "selection", "target"];
const ARROW = new Path2D("M0.6 0 L-0.44 0.48 L-0.2 0 L-0.44 -0.48 Z");

const canvas = $("#universe");
const pen = canvas.getContext("2d", { alpha: false });

let requested = false;

function paint() {
  requested = false;
  const { camera, frame } = state;
  if (!frame) return;
  const [width, height] = [innerWidth, innerHeight].map((side) =>
    Math.round(side * devicePixelRatio),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  if (hasHexagons(camera)) paintHexagons(pen, camera.scale >= LEAST_GRID_SCALE);
  else paintSquares();
  if (state.status.placing) paintPasted();
  else if (state.selection) paintSelection();
  if (state.target?.camera === camera) paintTarget();
}

function paintSquares() {
  const { camera, frame } = state;
  paintGround();
  const [left, top] = pixelOf(camera, frame.corner);
  const side = Number(camera.scale) * 2 ** Number(frame.zoom - camera.zoom);
  pen.imageSmoothingEnabled = side < 1;
  pen.drawImage(frame.bitmap, left, top, frame.bitmap.width * side, frame.bitmap.height * side);
  for (const stroke of state.strokes) paintStroke(stroke);
  if (camera.scale >= LEAST_GRID_SCALE) paintGrid();
  for (const [column, row, heading] of frame.ants) {
    const radius = Math.max(0.45 * side, LEAST_ANT_RADIUS);
    paintAnt(left + (column + 0.5) * side, top + (row + 0.5) * side, radius, heading);
  }
}

function paintGround() {
  const { board, colours } = state.frame;
  if (board) {
    pen.fillStyle = colours.off_board;
    pen.fillRect(0, 0, innerWidth, innerHeight);
  }
  const [left, right] = boardSpan(0, innerWidth);
  const [top, bottom] = boardSpan(1, innerHeight);
  pen.fillStyle = colours.background;
  pen.fillRect(left, top, right - left, bottom - top);
}

function paintStroke({ cells, ink }) {
  const { camera, frame } = state;
  const side = Number(camera.scale);
  pen.fillStyle = ink ? frame.inks[ink - 1] : frame.colours.background;
  for (const cell of cells) pen.fillRect(...pixelOf(camera, cell), side, side);
}

/** On the last row and column of each cell of the board. */
function paintGrid() {
  const { x, y, scale } = state.camera;
  const side = Number(scale);
  const [left, right] = boardSpan(0, innerWidth);
  const [top, bottom] = boardSpan(1, innerHeight);
  pen.fillStyle = state.frame.colours.grid;
  for (let column = -Number(x % scale) - 1; column < right; column += side) {
    if (column >= left) pen.fillRect(column, top, 1, bottom - top);
  }
  for (let row = -Number(y % scale) - 1; row < bottom; row += side) {
    if (row >= top) pen.fillRect(left, row, right - left, 1);
  }
}

/** The pixels along one axis at which the board begins and ends. A side of 0 is infinite. */
function boardSpan(axis, pixels) {
  const { board } = state.frame;
  if (!board?.[axis + 2]) return [0, pixels];
  const [x, y, width, height] = board;
  const ends = [pixelOf(state.camera, [x, y]), pixelOf(state.camera, [x + width, y + height])];
  return ends.map((pixel) => Math.min(Math.max(pixel[axis], 0), pixels));
}

/** The path that runs round a box of cells. */
function outlineOf(box) {
  if (hasHexagons(state.camera)) return outlineHexagons(box);
  const [x, y, width, height] = box;
  // A corner may be too far away for a canvas, so it is brought to just outside the window.
  const near = ([left, top]) => [
    Math.min(Math.max(left, -4), innerWidth + 4),
    Math.min(Math.max(top, -4), innerHeight + 4),
  ];
  const [left, top] = near(pixelOf(state.camera, [x, y]));
  const [right, bottom] = near(pixelOf(state.camera, [x + width, y + height]));
  const path = new Path2D();
  path.rect(left - 1, top - 1, right - left + 1, bottom - top + 1);
  return path;
}

/** Its cells have one colour, which a rule's states may have too, so a dashed line marks it out. */
function paintPasted() {
  const { carried, colours } = state.frame;
  if (!carried) return;
  pen.strokeStyle = colours.accent;
  pen.lineWidth = 2;
  pen.setLineDash(DASHES);
  pen.stroke(outlineOf(carried));
  pen.setLineDash([]);
}

function paintSelection() {
  const outline = outlineOf(state.selection);
  pen.fillStyle = pen.strokeStyle = state.frame.colours.accent;
  pen.globalAlpha = SELECTION_OPACITY;
  pen.fill(outline);
  pen.globalAlpha = 1;
  pen.lineWidth = 2;
  pen.stroke(outline);
}

function paintTarget() {
  const side = Number(state.camera.scale);
  const [left, top] = pixelOf(state.camera, state.target.cell);
  const [across, down] = toMiddle(state.camera).map(Number);
  pen.beginPath();
  pen.arc(left + across, top + down, Math.max(side, LEAST_TARGET_RADIUS), 0, 2 * Math.PI);
  pen.strokeStyle = state.frame.colours.mark;
  pen.lineWidth = 2;
  pen.stroke();
}

function paintAnt(x, y, radius, heading) {
  pen.save();
  pen.translate(x, y);
  pen.rotate((QUARTER_TURNS[heading] * Math.PI) / 2);
  pen.scale(radius, radius);
  pen.beginPath();
  pen.arc(0, 0, 1, 0, 2 * Math.PI);
  pen.fillStyle = state.frame.colours.mark;
  pen.fill();
  pen.fillStyle = state.frame.colours.background;
  pen.fill(ARROW);
  pen.restore();
}

function repaint() {
  if (!requested) requestAnimationFrame(paint);
  requested = true;
}

onChange((changes) => {
  if (PAINTED.some((name) => name in changes)) repaint();
});

addEventListener("resize", repaint);
