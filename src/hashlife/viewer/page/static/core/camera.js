// The camera of render/camera.py: 2^zoom cells take `scale` pixels, and (x, y) is the window's
// corner in units of 1/scale cells. All four are BigInts, so positions are exact at any distance.

const SCALES = [1n, 2n, 3n, 4n, 6n, 8n, 12n, 16n, 24n, 32n, 48n, 64n];
const MOST_ZOOM = 250000n;

export const HOME = { x: 0n, y: 0n, zoom: 0n, scale: 16n };

export const encode = ({ x, y, zoom, scale }) => [x, y, zoom, scale].map(String);

export function decode(strings) {
  const [x, y, zoom, scale] = strings.map(BigInt);
  return { x, y, zoom, scale };
}

function floorDivide(dividend, divisor) {
  return dividend / divisor - (dividend % divisor < 0n ? 1n : 0n);
}

const distance = (pixels, zoom) => BigInt(Math.floor(pixels)) << zoom;

export function cellAt({ x, y, zoom, scale }, [left, top]) {
  return [
    floorDivide(x + distance(left, zoom), scale),
    floorDivide(y + distance(top, zoom), scale),
  ];
}

/** Of the cell's top-left corner. */
export function pixelOf({ x, y, zoom, scale }, [column, row]) {
  return [Number((column * scale - x) >> zoom), Number((row * scale - y) >> zoom)];
}

export function panned(camera, right, down) {
  const { x, y, zoom } = camera;
  return { ...camera, x: x + distance(right, zoom), y: y + distance(down, zoom) };
}

/** At the same scale, with the middle of a cell under `pixel`. */
export function centred({ zoom, scale }, [column, row], [left, top]) {
  const corner = (cell, pixels) => cell * scale + scale / 2n - distance(pixels, zoom);
  return { x: corner(column, left), y: corner(row, top), zoom, scale };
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
  // When a pixel is a cell or less, its middle is what stays put, so the cell under it does too.
  const half = camera.zoom === 0n && zoom === 0n ? scale : 0n;
  const corner = (old, pixels) =>
    floorDivide(2n * (old + distance(pixels, camera.zoom)) * scale + half, 2n * camera.scale) -
    distance(pixels, zoom);
  return { x: corner(camera.x, left), y: corner(camera.y, top), zoom, scale };
}
