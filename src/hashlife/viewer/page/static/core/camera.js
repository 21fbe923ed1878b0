// The camera of render/camera.py: 2^zoom cells take `scale` pixels, and (x, y) is the window's
// corner in units of 1/scale cells. All four are BigInts, so positions are exact at any distance.
//
// Under a `hexagonal` rule, cells that are large enough are laid out as in render/hexagons.py, and
// (x, y) is in the plane of their pixels.

const SCALES = [1n, 2n, 3n, 4n, 6n, 8n, 12n, 16n, 24n, 32n, 48n, 64n];
const MOST_ZOOM = 250000n;
const LEAST_HEXAGON = 2n;

export const HOME = { x: 0n, y: 0n, zoom: 0n, scale: 16n, hexagonal: false };

/** As the fields of a message. */
export function encode({ x, y, zoom, scale, hexagonal }) {
  return { camera: [x, y, zoom, scale].map(String), hexagonal };
}

export function decode({ camera, hexagonal }) {
  const [x, y, zoom, scale] = camera.map(BigInt);
  return { x, y, zoom, scale, hexagonal };
}

export const hasHexagons = ({ hexagonal, scale }) => hexagonal && scale >= LEAST_HEXAGON;

/** The pixels from one row of cells to the next. */
export function pitchOf(camera) {
  if (!hasHexagons(camera)) return camera.scale;
  return BigInt(Math.round((Number(camera.scale) * Math.sqrt(3)) / 2));
}

/** How far a row is moved to the left. */
const leanOf = (camera, row) => (hasHexagons(camera) ? (row * camera.scale) >> 1n : 0n);

function floorDivide(dividend, divisor) {
  return dividend / divisor - (dividend % divisor < 0n ? 1n : 0n);
}

const distance = (pixels, zoom) => BigInt(Math.floor(pixels)) << zoom;

export function cellAt(camera, [left, top]) {
  const { x, y, zoom, scale } = camera;
  const pitch = pitchOf(camera);
  const cellInRow = (row) => [
    floorDivide(x + distance(left, zoom) + leanOf(camera, row), scale),
    row,
  ];
  const cell = cellInRow(floorDivide(y + distance(top, zoom), pitch));
  if (!hasHexagons(camera)) return cell;
  // The two corners beside a hexagon's top point belong to the row above.
  const [cellLeft, cellTop] = pixelOf(camera, cell);
  const fromMiddle = Math.abs((2 * (Math.floor(left) - cellLeft) + 1) / Number(scale) - 1);
  const isInCorner = Math.floor(top) - cellTop + 0.5 < (fromMiddle * Number(pitch)) / 3;
  return isInCorner ? cellInRow(cell[1] - 1n) : cell;
}

/** Of the cell's left side and its top. */
export function pixelOf(camera, [column, row]) {
  const { x, y, zoom, scale } = camera;
  const left = column * scale - leanOf(camera, row) - x;
  return [Number(left >> zoom), Number((row * pitchOf(camera) - y) >> zoom)];
}

/** The pixels from a cell's left side and its top to its middle. */
export function toMiddle(camera) {
  const half = camera.scale / 2n;
  return [half, hasHexagons(camera) ? (2n * pitchOf(camera)) / 3n : half];
}

export function panned(camera, right, down) {
  const { x, y, zoom } = camera;
  return { ...camera, x: x + distance(right, zoom), y: y + distance(down, zoom) };
}

/** At the same scale, with the middle of a cell under `pixel`. */
export function centred(camera, [column, row], [left, top]) {
  const { zoom, scale } = camera;
  const [across, down] = toMiddle(camera);
  const x = column * scale - leanOf(camera, row) + across - distance(left, zoom);
  return { ...camera, x, y: row * pitchOf(camera) + down - distance(top, zoom) };
}

/** Closer by that many notches, or further if negative, with the same place under `pixel`. */
export function zoomed(camera, notches, [left, top]) {
  let { zoom, scale } = camera;
  for (let notch = 0; notch < Math.abs(notches); notch++) {
    if (notches > 0 && zoom > 0n) zoom--;
    else if (notches > 0) scale = SCALES.find((next) => next > scale) ?? scale;
    else if (scale > 1n) scale = SCALES.findLast((next) => next < scale);
    else if (zoom < MOST_ZOOM) zoom++;
  }
  const next = { ...camera, zoom, scale };
  if (hasHexagons(next) !== hasHexagons(camera)) {
    return centred(next, cellAt(camera, [left, top]), [left, top]);
  }
  // When a pixel is a cell or less, its middle is what stays put, so the cell under it does too.
  const half = camera.zoom === 0n && zoom === 0n ? 1n : 0n;
  const corner = (old, pixels, oldSide, side) =>
    floorDivide((2n * (old + distance(pixels, camera.zoom)) + half) * side, 2n * oldSide) -
    distance(pixels, zoom);
  const x = corner(camera.x, left, camera.scale, scale);
  return { ...next, x, y: corner(camera.y, top, pitchOf(camera), pitchOf(next)) };
}
