// What the page tells the user: messages above the controls, and a card of progress when the
// server is slow to answer. A failure stays until it is dismissed or something succeeds.

import { cancel, progress } from "../host.js";
import { $, element } from "./dom.js";

const LIFETIME = 6000;
const PATIENCE = 400;
const INTERVAL = 200;

const notices = $("#notices");

export function notify(text, { failure = false } = {}) {
  for (const old of [...notices.children]) if (old.firstChild.textContent === text) old.remove();
  const close = element("button", { ariaLabel: "Dismiss" }, $(".close svg").cloneNode(true));
  const notice = element("div", { className: "panel notice" }, element("span", {}, text), close);
  notice.classList.toggle("failure", failure);
  close.addEventListener("click", () => notice.remove());
  if (failure) dismissFailure();
  else setTimeout(() => notice.remove(), LIFETIME);
  notices.append(notice);
}

export function dismissFailure() {
  $(".failure", notices)?.remove();
}

const card = $("#busy");

export const isBusy = () => !card.hidden;

/** Shows the server's progress for as long as `request` is pending, if it is still wanted. */
export async function watched(request, isWanted) {
  let pending = true;
  async function poll() {
    const activity = await progress();
    if (!pending) return;
    if (activity?.cancellable && !isWanted()) cancel();
    else if (activity) showProgress(activity);
    timer = setTimeout(poll, INTERVAL);
  }
  let timer = setTimeout(poll, PATIENCE);
  try {
    return await request;
  } finally {
    pending = false;
    clearTimeout(timer);
    card.hidden = true;
  }
}

function showProgress({ title, detail, share, cancellable }) {
  $("#busy-title").textContent = title;
  $("#busy-detail").textContent = detail;
  $("#cancel").hidden = !cancellable;
  // HashLife covers ground ever faster, so the first of a long way would show as an empty bar.
  if (share > 0.01) $("progress", card).value = share;
  else $("progress", card).removeAttribute("value");
  card.hidden = false;
}

$("#cancel").addEventListener("click", cancel);
