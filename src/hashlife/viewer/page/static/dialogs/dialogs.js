// What all dialogs share: closing, and forms that stay open to show an error.

import { $ } from "../core/dom.js";
import { cancel } from "../host.js";

export function showDialog(id) {
  const dialog = $(`#${id}`);
  $(".error", dialog)?.replaceChildren();
  $("dialog[open]")?.close();
  dialog.showModal();
}

/** Closes the dialog if `work` succeeds, and otherwise shows why not. */
export async function attempt(id, work) {
  const dialog = $(`#${id}`);
  dialog.ariaBusy = "true";
  try {
    await work();
    dialog.close();
  } catch (error) {
    $(".error", dialog).textContent = error.message;
  }
  dialog.ariaBusy = "false";
}

/** `submit` is given the form's values, and that of the button that was pressed. */
export function onSubmit(id, submit) {
  $(`#${id} form`).addEventListener("submit", (event) => {
    event.preventDefault();
    if ($(`#${id}`).ariaBusy === "true") return;
    const values = Object.fromEntries(new FormData(event.target));
    attempt(id, () => submit(values, event.submitter?.value));
  });
}

for (const dialog of document.querySelectorAll("dialog")) {
  $(".close", dialog).addEventListener("click", () => dialog.close());
  // A dialog covers the progress card, so closing it is the way to cancel its work.
  dialog.addEventListener("close", () => dialog.ariaBusy === "true" && cancel());
  // The contents cover the dialog, so only a press on the backdrop has it as the target.
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
}
