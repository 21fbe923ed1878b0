// The panel that says which pattern of a file of many is open, and goes to another by its number.

import { $, setText } from "../core/dom.js";
import { brief } from "../core/numbers.js";
import { complain } from "../core/server.js";
import { onChange, state } from "../core/state.js";
import { turnTo } from "./transfer.js";

const panel = $("#collection");
const field = $("input", panel);

function showBookmark() {
  const { bookmark } = state.status;
  panel.toggleAttribute("hidden", !bookmark);
  if (!bookmark) return;
  if (document.activeElement !== field) field.value = bookmark.number;
  setText($("#pattern-count"), `of ${brief(bookmark.found)}${bookmark.isAll ? "" : "+"}`);
}

$("form", panel).addEventListener("submit", (event) => {
  event.preventDefault();
  turnTo({ number: field.value }).catch(complain);
  field.blur();
});

field.addEventListener("focus", () => field.select());
field.addEventListener("blur", showBookmark);

onChange((changes) => changes.status && showBookmark());
