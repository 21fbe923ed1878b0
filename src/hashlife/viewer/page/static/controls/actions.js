// Everything that a button or a key can do, under the headings of the help.
//
// An action has a label and `run`, and may have `keys`, the one `mode` in which it applies, and
// functions that say whether it is `enabled` and `pressed`.

import { middleCell, pan, pointedCell, zoom } from "../canvas/navigation.js";
import { $ } from "../core/dom.js";
import { change, stepSize } from "../core/frames.js";
import { dismissFailure, isBusy } from "../core/notices.js";
import { log2 } from "../core/numbers.js";
import { choices, complain, send } from "../core/server.js";
import { state, update } from "../core/state.js";
import { showDialog } from "../dialogs/dialogs.js";
import { showLocate, showReport, showSave, showSoup } from "../dialogs/forms.js";
import { showLibrary } from "../dialogs/library.js";
import { showRule } from "../dialogs/rules.js";
import { cancel } from "../host.js";
import { copy, cut, placeClip, turnTo } from "./transfer.js";

const PAN_PIXELS = 100;
const PASTE_MODES = ["or", "xor", "copy"];
const WITH_ANTS = { draw: "Place or turn an ant", erase: "Remove an ant" };

const isAnts = () => state.status.mode === "ant";
const isPlacing = () => state.status.placing;
const hasSelection = () => Boolean(state.selection) && !isPlacing();
const hasStates = () => state.frame.inks.length > 1;
const canGoBack = () => state.status.canGoBack;

/** Stops a run, then sends a command. */
export function paused(command, fields, changes) {
  update({ running: false });
  return change(command, fields, { changes });
}

const action = (label, keys, run, more) => ({ label, keys, run, ...more });

const dialog = (label, keys, id, mode) => action(label, keys, () => showDialog(id), { mode });

const report = (label, keys, command, mode) =>
  action(label, keys, () => showReport(command), { mode });

const tool = (label, keys, name, mode) =>
  action(label, keys, () => update({ tool: name }), { mode, pressed: () => state.tool === name });

const onSelection = (label, keys, run) => action(label, keys, run, { enabled: hasSelection });

const nudging = (label, keys, right, down) =>
  onSelection(label, keys, () => paused("move-selection", { by: [right, down].map(String) }));

/** These act on what has been pasted, if anything has, and otherwise on the selection. */
function orienting(label, keys, verb, fields) {
  const run = () => paused(`${verb}-${isPlacing() ? "clip" : "selection"}`, fields);
  return action(label, keys, run, { enabled: () => isPlacing() || hasSelection() });
}

const pasting = (label, name) =>
  action(label, [], () => update({ pasteMode: name }), { pressed: () => state.pasteMode === name });

function cyclePasteMode() {
  const next = (PASTE_MODES.indexOf(state.pasteMode) + 1) % PASTE_MODES.length;
  update({ pasteMode: PASTE_MODES[next] });
}

function leafing(label, keys, by) {
  function enabled() {
    const { bookmark } = state.status;
    return Boolean(bookmark) && (by < 0 ? bookmark.number > 1 : bookmark.number < bookmark.found);
  }
  return action(label, keys, () => turnTo({ by: String(by) }), { enabled });
}

/** As in Golly, this only stops a run, so that it shows the generation that caught the eye. */
const nextGeneration = () =>
  state.running ? update({ running: false }) : paused("step", { count: "1" });

function cyclingInk(label, keys, by) {
  function run() {
    const count = state.frame.inks.length;
    update({ ink: ((state.ink - 1 + by + count) % count) + 1, tool: "draw" });
  }
  return action(label, keys, run, { enabled: hasStates });
}

const panning = (label, keys, right, down) =>
  action(label, keys, () => pan(right * PAN_PIXELS, down * PAN_PIXELS));

function mode(label, keys, name) {
  const ants = name === "ant";
  const changes = { fitting: true, following: ants, until: null, step: 1n };
  const pressed = () => state.status.mode === name;
  return action(label, keys, () => pressed() || paused("mode", { ants }, changes), { pressed });
}

function clear() {
  if (hasSelection()) return paused("clear-selection");
  return paused(isAnts() ? "clear-ants" : "clear", {}, { fitting: true, tool: "draw" });
}

/** At the density that the Soup dialog has. */
const fill = () =>
  paused("fill-selection", { percent: $("#soup [name=percent]").value, state: String(state.ink) });

async function pickInk() {
  const reply = await send("state-at", { cell: pointedCell().map(String) });
  update(reply.state ? { ink: reply.state, tool: "draw" } : { tool: "erase" });
}

function backOut() {
  if (isBusy()) return cancel();
  if (state.running) return update({ running: false });
  if (isPlacing()) return change("drop-clip");
  return hasSelection() ? change("select") : dismissFailure();
}

export const GROUPS = {
  Time: {
    run: action("Run or pause", ["Enter"], () => update({ running: !state.running })),
    next: action("Next generation", ["Space"], nextGeneration),
    step: action("Step", ["Tab", "N", "."], () => paused("step", { count: stepSize() })),
    back: action("Step back", ["B", ","], () => paused("step", { count: stepSize(), back: true }), {
      enabled: canGoBack,
    }),
    reset: action("Reset", ["0"], () => paused("reset"), { enabled: canGoBack }),
    larger: action("Double the step", ["]"], () => update({ step: state.step * 2n }), {
      enabled: () => log2(2n * state.step - 1n) < choices.mostExponent,
    }),
    smaller: action("Halve the step", ["["], () => update({ step: state.step / 2n }), {
      enabled: () => state.step > 1n,
    }),
    jump: action("Go to", ["G"], () => $("#jump input").select()),
    escape: action("Stop, cancel or discard", ["Escape"], backOut),
  },
  View: {
    zoomIn: action("Zoom in", ["+", "="], () => zoom(1)),
    zoomOut: action("Zoom out", ["-"], () => zoom(-1)),
    left: panning("Pan left", ["ArrowLeft"], -1, 0),
    right: panning("Pan right", ["ArrowRight"], 1, 0),
    up: panning("Pan up", ["ArrowUp"], 0, -1),
    down: panning("Pan down", ["ArrowDown"], 0, 1),
    fit: action("Fit", ["F"], () => update({ fitting: true })),
    fitSelection: onSelection("Fit the selection", ["Shift+F"], () =>
      update({ fitting: "selection", following: false }),
    ),
    locate: action("Go to a cell", ["J"], showLocate),
    map: action("Minimap", ["M"], () => update({ mapping: !state.mapping }), {
      pressed: () => state.mapping,
    }),
    follow: action("Follow", ["W"], () => update({ following: !state.following }), {
      pressed: () => state.following,
    }),
    age: action("Colour by age", ["A"], () => change("colour", { aged: !state.status.aged }), {
      mode: "life",
      pressed: () => state.status.aged,
    }),
  },
  Edit: {
    pan: tool("Pan", ["H"], "pan"),
    draw: tool("Draw", ["D", "F2"], "draw"),
    erase: tool("Erase", ["E"], "erase"),
    nextInk: cyclingInk("Draw in the next state", ["Q"], 1),
    previousInk: cyclingInk("Draw in the previous state", ["Shift+Q"], -1),
    pickInk: action("Pick the state pointed at", ["P", "F3"], pickInk, {
      enabled: () => hasStates() && Boolean(state.pointer),
    }),
    undo: action("Undo", ["Ctrl+Z", "Z"], () => paused("undo"), {
      enabled: () => state.status.canUndo,
    }),
    redo: action("Redo", ["Ctrl+Y", "Ctrl+Shift+Z", "Shift+Z"], () => paused("redo"), {
      enabled: () => state.status.canRedo,
    }),
    clear: action("Clear", ["Delete"], clear),
  },
  Selection: {
    select: tool("Select", ["F4", "Shift+S"], "select", "life"),
    selectAll: action("Select all", ["Ctrl+A"], () => change("select-all"), { mode: "life" }),
    deselect: onSelection("Remove the selection", ["Ctrl+K"], () => change("select")),
    shrink: onSelection("Shrink to the live cells", ["Shift+K"], () => change("shrink-selection")),
    fill: onSelection("Fill at random", ["Ctrl+5", "5"], fill),
    clearOutside: onSelection("Clear outside", ["Shift+Delete"], () => paused("clear-outside")),
    advance: onSelection("Advance the selection", ["Ctrl+Space"], () =>
      paused("advance-selection"),
    ),
    advanceOutside: onSelection("Advance the rest", ["Shift+Space"], () =>
      paused("advance-selection", { outside: true }),
    ),
    moveLeft: nudging("Move left", ["Shift+ArrowLeft"], -1, 0),
    moveRight: nudging("Move right", ["Shift+ArrowRight"], 1, 0),
    moveUp: nudging("Move up", ["Shift+ArrowUp"], 0, -1),
    moveDown: nudging("Move down", ["Shift+ArrowDown"], 0, 1),
  },
  "Selected or pasted cells": {
    cut: onSelection("Cut", ["Ctrl+X"], cut),
    copy: action("Copy as RLE", ["Ctrl+C"], copy),
    paste: action("Paste", ["Ctrl+V"]),
    turn: orienting("Rotate", [">", "R"], "turn"),
    turnBack: orienting("Rotate anticlockwise", ["<", "Shift+R"], "turn", { anticlockwise: true }),
    flipX: orienting("Flip left to right", ["X"], "flip"),
    flipY: orienting("Flip top to bottom", ["Y"], "flip", { vertically: true }),
    pasteMode: action("Or, xor or copy", ["Shift+M"], cyclePasteMode, { enabled: isPlacing }),
    pasteOr: pasting("Add its cells to those that are there", "or"),
    pasteXor: pasting("Toggle the cells under its own", "xor"),
    pasteCopy: pasting("Replace everything within its outline", "copy"),
    place: action("Place", ["Enter"], () => placeClip(state.clip ?? middleCell()), {
      enabled: isPlacing,
    }),
  },
  Patterns: {
    library: action("Library", ["L"], showLibrary, { mode: "life" }),
    open: dialog("Open", ["O"], "open", "life"),
    previousPattern: leafing("Previous pattern", ["PageUp"], -1),
    nextPattern: leafing("Next pattern", ["PageDown"], 1),
    soup: action("Random soup", ["U"], showSoup, { mode: "life" }),
    rule: action("Rule and board", ["K"], showRule),
    save: action("Save", ["S"], showSave),
    lifespan: report("Lifespan and census", ["C"], "lifespan", "life"),
    identify: report("Identify", ["I"], "identify", "life"),
    highway: report("Highway", [], "highway", "ant"),
    details: report("Details", ["V"], "details"),
  },
  Page: {
    life: mode("Life", ["1"], "life"),
    ant: mode("Ant", ["2"], "ant"),
    theme: action("Light or dark", ["T"], () =>
      update({ theme: state.theme === "dark" ? "light" : "dark" }),
    ),
    help: dialog("Help", ["?"], "help"),
  },
};

export const ACTIONS = Object.assign({}, ...Object.values(GROUPS));

export const labelOf = (name) => (isAnts() && WITH_ANTS[name]) || ACTIONS[name].label;

export function isEnabled({ run, mode, enabled }) {
  if (!run || !state.status) return false;
  return (!mode || mode === state.status.mode) && (enabled?.() ?? true);
}

export async function perform({ run }) {
  try {
    await run();
  } catch (error) {
    complain(error);
  }
}
