// Patterns in and out: files, the clipboard and downloads.

import { middleCell, pointedCell } from "../canvas/navigation.js";
import { $, element } from "../core/dom.js";
import { change, stepSize } from "../core/frames.js";
import { notify } from "../core/notices.js";
import { complain, send } from "../core/server.js";
import { state, update } from "../core/state.js";

/** What a new pattern does to the page. */
export const FRESH = { fitting: true, following: false, running: false, until: null, step: 1n };

export function openText(text, changes = {}) {
  return change("open", {}, { data: text, changes: { ...FRESH, tool: "pan", ...changes } });
}

export function openFile(file) {
  return change("open", { name: file.name }, { data: file, changes: { ...FRESH, tool: "pan" } });
}

/** Opens the pattern of the same file that has that `number`, or is `by` so many further on. */
export const turnTo = (fields) => change("turn-to", fields, { changes: FRESH });

export function pasteText(text) {
  const changes = { running: false, following: false, clip: pointedCell() ?? middleCell() };
  return change("paste", {}, { data: text, changes });
}

export const placeClip = (cell) =>
  change("place-clip", { cell: cell.map(String), mode: state.pasteMode });

/** Copies the selection, or else everything. */
export async function copy() {
  if (!navigator.clipboard) {
    throw new Error("The browser keeps its clipboard from a page that is not on HTTPS. Use Save.");
  }
  const { data } = await send("export", { format: "rle" });
  await navigator.clipboard.writeText(new TextDecoder().decode(data));
  notify("Copied as RLE.");
}

/** The cells go only once the clipboard has them. */
export async function cut() {
  update({ running: false });
  await copy();
  await change("clear-selection");
}

export async function download(format, frames) {
  const options = { format, theme: state.theme, download: true };
  const film = { frames, count: stepSize(), follow: state.following };
  const { name, data } = await send("export", { ...options, ...film });
  const href = URL.createObjectURL(new Blob([data]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

/** Whether an event is the browser's to handle, because the user is in a field or a dialog. */
export function isForForm(event) {
  // The focus lingers for a moment in a dialog that has just closed.
  const field = event.target.closest?.(":is(input, select, textarea):not(dialog *)");
  return Boolean(field || $("dialog[open]"));
}

document.addEventListener("paste", (event) => {
  if (isForForm(event)) return;
  const [file] = event.clipboardData.files;
  (file ? openFile(file) : pasteText(event.clipboardData.getData("text"))).catch(complain);
});

document.addEventListener("copy", (event) => {
  if (!isForForm(event) && getSelection().isCollapsed) copy().catch(complain);
});

document.addEventListener("cut", (event) => {
  if (!isForForm(event) && state.selection) cut().catch(complain);
});

document.addEventListener("dragover", (event) => event.preventDefault());

document.addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file && isForForm(event)) return;
  event.preventDefault();
  $("dialog[open]")?.close();
  (file ? openFile(file) : pasteText(event.dataTransfer.getData("text"))).catch(complain);
});
