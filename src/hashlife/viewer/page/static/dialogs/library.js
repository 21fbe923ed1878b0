// The pattern library's dialog.

import { openText, pasteText } from "../controls/transfer.js";
import { $, capitalized, element } from "../core/dom.js";
import { choices, complain, send } from "../core/server.js";
import { state } from "../core/state.js";
import { showDialog } from "./dialogs.js";

/** The camera follows any other kind. */
const STAYING_PUT = ["still life", "oscillator", "gun", "synthesis", "sliding block", "gate"];

const query = $("#library input");
const shelves = $("#shelves");

let chosenKind = "";

export function showLibrary() {
  $("#kinds").replaceChildren(...["", ...choices.kinds].map(chip));
  showDialog("library");
  query.select();
  return search();
}

function chip(kind) {
  const label = kind ? capitalized(kind) : "All";
  const button = element("button", { ariaPressed: String(kind === chosenKind) }, label);
  button.addEventListener("click", () => {
    chosenKind = kind;
    for (const other of $("#kinds").children) other.ariaPressed = String(other === button);
    search();
  });
  return button;
}

async function search() {
  const fields = { query: query.value, kind: chosenKind, theme: state.theme };
  const { entries } = await send("search", fields).catch(fail);
  const kinds = [...new Set(entries.map((entry) => entry.kind))];
  shelves.replaceChildren(...kinds.flatMap((kind) => shelf(kind, entries)));
  if (!entries.length) shelves.append(element("p", { className: "note" }, "No pattern matches."));
  shelves.scrollTop = 0;
}

function fail(error) {
  $("#library").close();
  complain(error);
  return { entries: [] };
}

function shelf(kind, entries) {
  const cards = entries.filter((entry) => entry.kind === kind).map(card);
  return [element("h3", {}, kind), element("div", { className: "shelf" }, ...cards)];
}

function card({ name, kind, rule, author, description, slug, thumbnail }) {
  const credits = [author, rule !== "B3/S23" && rule].filter(Boolean).join(" · ");
  const words = [
    element("strong", {}, name),
    element("span", {}, description),
    element("small", {}, credits),
  ];
  const picture = element("img", { src: thumbnail, alt: "" });
  const button = element("button", { className: "entry" }, picture, element("span", {}, ...words));
  button.addEventListener("click", () => {
    $("#library").close();
    openText(slug, { running: true, following: !STAYING_PUT.includes(kind) }).catch(complain);
  });
  const label = `Place ${name} in the present pattern`;
  const place = element("button", { className: "plain", ariaLabel: label, title: label }, "Place");
  place.addEventListener("click", () => {
    $("#library").close();
    pasteText(slug).catch(complain);
  });
  return element("div", { className: "card" }, button, place);
}

query.addEventListener("input", search);
query.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  search().then(() => $(".entry", shelves)?.click());
});
