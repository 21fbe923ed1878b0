// Fetches a frame whenever the last is out of date, and paces a run. One is in flight at a time.

import { decode, encode } from "./camera.js";
import { $ } from "./dom.js";
import { dismissFailure } from "./notices.js";
import { isPowerOfTwo, log2 } from "./numbers.js";
import { Cancelled, complain, send } from "./server.js";
import { onChange, state, update } from "./state.js";

const SEEN_BY_SERVER = ["camera", "fitting", "following", "theme", "clip", "shift"];
const GAP = 12;

let stale = true;
let fetching = false;
let showing = null;
let timer = 0;
let stepDue = 0;

export const stepSize = () =>
  isPowerOfTwo(state.step) ? `2^${log2(state.step)}` : String(state.step);

export function refresh() {
  stale = true;
  schedule();
}

/** Sends a command that changes what is shown. `changes` apply to the page if it succeeds. */
export async function change(command, fields, { data, changes = {} } = {}) {
  // Or a run would take one more step, with the new pattern, before the changes apply.
  if ("running" in changes) update({ running: false });
  await send(command, fields, { data });
  dismissFailure();
  update(changes);
  refresh();
}

/** A notebook gives no room to an output that is hidden. */
const hasRoom = () => innerWidth > 0 && innerHeight > 0;

function schedule() {
  clearTimeout(timer);
  if (fetching || !hasRoom()) return;
  if (stale) timer = setTimeout(fetchFrame);
  else if (state.running) timer = setTimeout(fetchFrame, Math.ceil(stepDue - performance.now()));
}

async function fetchFrame() {
  const { camera, fitting, running, following, holding } = state;
  const now = performance.now();
  const stepping = running && now >= stepDue;
  if ((!stepping && !stale) || !hasRoom()) return schedule();
  if (stepping) stepDue = Math.max(stepDue + 1000 / state.pace, now);
  const sent = state.strokes.filter((stroke) => stroke.sent);
  [stale, fetching, state.fitting] = [false, true, false];
  try {
    const fields = {
      ...encode(camera),
      size: [innerWidth, innerHeight].map(String),
      theme: state.theme,
      count: stepping && stepSize(),
      until: state.until,
      fit: fitting,
      follow: following,
      margins: (fitting || following) && margins().map(String),
      clip: state.clip?.map(String),
      shift: state.shift?.map(String),
    };
    const reply = await send("frame", fields, { isWanted: () => state.running || !stepping });
    if (reply.finished) update({ running: false, until: null });
    // The server's camera stands unless the user has moved it since.
    const isMoved =
      String(reply.camera) !== String(fields.camera) || reply.hexagonal !== fields.hexagonal;
    if (isMoved && state.camera === camera) state.camera = decode(reply);
    // The server works on the next frame while this one is decoded and painted.
    await showing;
    showing = show(reply, sent, holding).catch(complain);
  } catch (error) {
    // To cancel a step of a run is only to pause it.
    if (!(error instanceof Cancelled)) complain(error);
    update({ running: false });
    stale ||= stepping;
  }
  fetching = false;
  if (state.running) fetchFrame();
  else schedule();
}

/** `sent` are the strokes that the frame includes. One asked for in mid-drag has an old selection. */
async function show(reply, sent, wasHolding) {
  const { data, corner, board, box, carried, ants, colours, inks, status } = reply;
  const frame = {
    bitmap: await createImageBitmap(new Blob([data], { type: "image/png" })),
    corner: corner.map(BigInt),
    zoom: decode(reply).zoom,
    board: board?.map(BigInt),
    box: box?.map(BigInt),
    carried: carried?.map(BigInt),
    ants,
    colours,
    inks,
  };
  state.frame?.bitmap.close();
  const isHeld = wasHolding || state.holding;
  const selection = isHeld ? state.selection : (reply.selection?.map(BigInt) ?? null);
  const strokes = state.strokes.filter((stroke) => !sent.includes(stroke));
  update({ frame, status, selection, strokes });
}

/** The pixels that the controls cover at the left, top, right and bottom. */
function margins() {
  const box = (selector) => $(selector).getBoundingClientRect();
  const [top, figures, rails] = [box("#top"), box("#figures"), box("#rails")];
  const stacked = rails.top > figures.bottom;
  const bars = [...document.querySelectorAll("#bottom > [role=toolbar]:not([hidden])")];
  const floor = Math.min(...bars.map((bar) => bar.getBoundingClientRect().top));
  const below = (edge) => innerHeight - Math.min(edge, floor);
  const ceiling = Math.max(figures.bottom, box("#collection").bottom);
  const edges = stacked
    ? [0, ceiling, innerWidth - box("#lens").left, below(box("#tools").top)]
    : [rails.right, top.bottom, innerWidth - figures.left, below(floor)];
  return edges.map((edge) => Math.round(edge) + GAP);
}

onChange((changes) => {
  if ("running" in changes || "pace" in changes) stepDue = performance.now();
  stale ||= SEEN_BY_SERVER.some((name) => name in changes);
  schedule();
});

addEventListener("resize", refresh);
