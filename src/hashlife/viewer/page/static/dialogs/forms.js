// The small dialogs: those that open, make and save patterns, the one that goes to a cell, and the
// one that shows a report.

import { centreOn } from "../canvas/navigation.js";
import { copy, download, FRESH, openFile, openText, pasteText } from "../controls/transfer.js";
import { $, element } from "../core/dom.js";
import { change } from "../core/frames.js";
import { send } from "../core/server.js";
import { state, update } from "../core/state.js";
import { attempt, onSubmit, showDialog } from "./dialogs.js";

const chooser = $("#open input[type=file]");

/** A soup fills the board, if there is one. */
export function showSoup() {
  const { board } = state.status;
  const { width, height } = $("#soup form").elements;
  if (board && !board.includes("0")) [width.value, height.value] = board;
  showDialog("soup");
}

export function showSave() {
  $("#save-title").textContent = state.selection ? "Save the selection" : "Save";
  showDialog("save");
}

function showFilmFields() {
  const { format, frames } = $("#save form").elements;
  frames.disabled = $("#film").hidden = format.value !== "gif";
}

/** Shows the reply to a command that answers with a report. reports/page.py gives its fields. */
export async function showReport(command) {
  update({ running: false });
  const { title, rows, census } = await send(command);
  $("#report-title").textContent = title;
  $("#report dl").replaceChildren(
    ...rows.flatMap(([label, text]) => [element("dt", {}, label), element("dd", {}, text)]),
  );
  $("#report table").hidden = !census.length;
  $("#report tbody").replaceChildren(
    ...census.map((row) => element("tr", {}, ...row.map((text) => element("td", {}, text)))),
  );
  showDialog("report");
}

export function showLocate() {
  showDialog("locate");
  $("#locate input").select();
}

async function locate(place) {
  const cell = (await send("locate", place)).cell.map(BigInt);
  centreOn(cell);
  update({ target: { cell, camera: state.camera } });
}

$("#save select").addEventListener("change", showFilmFields);
showFilmFields();

$("#browse").addEventListener("click", () => chooser.click());

chooser.addEventListener("change", async () => {
  await attempt("open", () => openFile(chooser.files[0]));
  chooser.value = ""; // so that the same file can be chosen again once it is mended
});

onSubmit("open", ({ text }, button) => (button === "paste" ? pasteText(text) : openText(text)));
onSubmit("soup", (values) => change("soup", values, { changes: FRESH }));
onSubmit("save", ({ format, frames }, button) =>
  button === "copy" ? copy() : download(format, frames),
);
onSubmit("locate", locate);
