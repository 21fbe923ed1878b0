// Paints the cells of a hexagonal rule. core/camera.js says where each one is.

import { pitchOf, pixelOf } from "../core/camera.js";
import { greatest, least } from "../core/numbers.js";
import { state } from "../core/state.js";
import { seenBox } from "./navigation.js";

/** The cells beyond the window that are painted too, since a corner of one may show. */
const MARGIN = 2n;

/** A hexagon's width, the distance between rows, and the height of the point at either end. */
function measures() {
  const pitch = Number(pitchOf(state.camera));
  return { side: Number(state.camera.scale), pitch, point: pitch / 3 };
}

/** The part of a box that is in or near the window. A side of 0 is infinite. */
function seenPart(box) {
  const seen = seenBox();
  const [[x, width], [y, height]] = [0, 1].map((axis) => {
    let [first, end] = [seen[axis] - MARGIN, seen[axis] + seen[axis + 2] + MARGIN];
    if (box[axis + 2]) {
      [first, end] = [greatest(first, box[axis]), least(end, box[axis] + box[axis + 2])];
    }
    return [first, end - first];
  });
  return width > 0n && height > 0n ? [x, y, width, height] : null;
}

/** The path round some rows of hexagons, given the left side and the top of each row. */
function pathRound(rows, count) {
  const { side, pitch, point } = measures();
  const path = new Path2D();
  const halves = Array.from({ length: 2 * count + 1 }, (_, half) => half);
  const [firstLeft, firstTop] = rows[0];
  const [lastLeft, lastTop] = rows.at(-1);
  for (const half of halves) {
    path.lineTo(firstLeft + (half * side) / 2, firstTop + (half % 2 ? 0 : point));
  }
  for (const [left, top] of rows) {
    path.lineTo(left + count * side, top + point);
    path.lineTo(left + count * side, top + pitch);
  }
  for (const half of halves.toReversed()) {
    path.lineTo(lastLeft + (half * side) / 2, lastTop + pitch + (half % 2 ? point : 0));
  }
  for (const [left, top] of rows.toReversed()) {
    path.lineTo(left, top + pitch);
    path.lineTo(left, top + point);
  }
  path.closePath();
  return path;
}

function rowsOf([x, y, , height]) {
  const cornerOf = (_, row) => pixelOf(state.camera, [x, y + BigInt(row)]);
  return Array.from({ length: Number(height) }, cornerOf);
}

/** The path that runs round a box of cells. */
export function outlineHexagons(box) {
  const part = seenPart(box);
  return part ? pathRound(rowsOf(part), Number(part[2])) : new Path2D();
}

/** Cells that are too small to have a grid are too small to show their points. */
export function paintHexagons(pen, hasGrid) {
  const { board, colours, inks } = state.frame;
  pen.fillStyle = board ? colours.off_board : colours.background;
  pen.fillRect(0, 0, innerWidth, innerHeight);
  const ground = outlineHexagons(board ?? [0n, 0n, 0n, 0n]);
  pen.fillStyle = colours.background;
  if (board) pen.fill(ground);
  paintCells(pen, hasGrid);
  for (const { cells, ink } of state.strokes) {
    pen.fillStyle = ink ? inks[ink - 1] : colours.background;
    for (const cell of cells) pen.fill(outlineHexagons([...cell, 1n, 1n]));
  }
  if (!hasGrid) return;
  pen.fillStyle = gridPattern(pen);
  pen.fill(ground);
}

/** Each row of the picture is stretched, moved sideways, and cut to the shape of its hexagons. */
function paintCells(pen, hasPoints) {
  const { bitmap, corner, zoom } = state.frame;
  const part = seenPart([...corner, BigInt(bitmap.width), BigInt(bitmap.height)]);
  if (zoom > 0n || !part) return;
  const { side, pitch, point } = measures();
  const [column, firstRow] = [0, 1].map((axis) => Number(part[axis] - corner[axis]));
  const count = Number(part[2]);
  const shape = pathRound([[0, 0]], count);
  const height = hasPoints ? pitch + point : pitch;
  pen.imageSmoothingEnabled = false;
  for (const [row, [left, top]] of rowsOf(part).entries()) {
    pen.save();
    pen.translate(left, top);
    if (hasPoints) pen.clip(shape);
    pen.drawImage(bitmap, column, firstRow + row, count, 1, 0, 0, count * side, height);
    pen.restore();
  }
}

/** The lines between the cells, which repeat after one column and after two rows. */
function gridPattern(pen) {
  const { side, pitch } = measures();
  const fineness = Math.ceil(devicePixelRatio);
  const tile = new OffscreenCanvas(side * fineness, 2 * pitch * fineness);
  const tilePen = tile.getContext("2d");
  tilePen.scale(fineness, fineness);
  const lines = new Path2D();
  for (const row of [-1, 0, 1, 2]) {
    for (const column of [-1, 0, 1, 2]) {
      lines.addPath(pathRound([[column * side - Math.floor((row * side) / 2), row * pitch]], 1));
    }
  }
  tilePen.strokeStyle = state.frame.colours.grid;
  tilePen.stroke(lines);

  const [x, y] = seenBox();
  const [left, top] = pixelOf(state.camera, [x, y & ~1n]);
  const pattern = pen.createPattern(tile, "repeat");
  pattern.setTransform(new DOMMatrix().translate(left, top).scale(1 / fineness));
  return pattern;
}
