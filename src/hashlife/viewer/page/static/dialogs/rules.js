// The dialog for the rule and the board, of a pattern or of ants.

import { $, capitalized, element } from "../core/dom.js";
import { change } from "../core/frames.js";
import { choices } from "../core/server.js";
import { state } from "../core/state.js";
import { onSubmit, showDialog } from "./dialogs.js";

const ANT_RULES = {
  "Langton's ant": "RL",
  Chaos: "RLR",
  Cardioid: "LLRR",
  Square: "LRRRRRLLR",
  "Convoluted highway": "LLRRRLRLRLLR",
  Triangle: "RRLLLRLLLRRR",
  "Spiral turmite": "{{{1,8,1},{1,8,1}},{{1,2,1},{0,1,0}}}",
};

/** A rule whose board the form has fields for. Any other board stays in the rule's text. */
const WITH_BOARD = /^(.*):([PT])([1-9]\d*),([1-9]\d*)$/;

const fields = $("#rule form").elements;

export function showRule() {
  const { mode, rule, board } = state.status;
  const parts = mode === "ant" ? board && [rule, "P", ...board] : rule.match(WITH_BOARD)?.slice(1);
  [fields.rule.value, fields.board.value] = parts ?? [rule, ""];
  if (parts) [, , fields.width.value, fields.height.value] = parts;
  const known =
    mode === "ant"
      ? Object.entries(ANT_RULES).map((pair) => new Option(...pair))
      : Object.entries(choices.families).map(familyGroup);
  fields.known.replaceChildren(new Option("Other", ""), ...known);
  $("[value=T]", fields.board).disabled = mode === "ant";
  agree();
  showDialog("rule");
}

function familyGroup([family, names]) {
  const options = names.map((name) => new Option(name, choices.rules[name]));
  return element("optgroup", { label: capitalized(family) }, ...options);
}

function agree() {
  fields.known.value = fields.rule.value;
  if (fields.known.selectedIndex < 0) fields.known.value = "";
  fields.width.disabled = fields.height.disabled = !fields.board.value;
}

fields.rule.addEventListener("input", agree);
fields.board.addEventListener("change", agree);
fields.known.addEventListener("change", () => {
  fields.rule.value = fields.known.value || fields.rule.value;
});

onSubmit("rule", ({ rule, board, width, height }) => {
  const ants = state.status.mode === "ant";
  const resized = board && String([width, height]) !== String(state.status.board);
  const changes = ants ? { fitting: true, following: true } : { fitting: Boolean(resized) };
  if (ants) return change("ant-rule", { rule, board: board && [width, height] }, { changes });
  const whole = board ? `${rule.split(":")[0]}:${board}${width},${height}` : rule;
  return change("rule", { rule: whole }, { changes });
});
