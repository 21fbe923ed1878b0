// The figures, the population graph, the pointer's position and the scale.

import { pointedCell } from "../canvas/navigation.js";
import { $, setText } from "../core/dom.js";
import { brief } from "../core/numbers.js";
import { onChange, state } from "../core/state.js";

const LONG_FIGURE = 20;

const HINTS = {
  life: "Draw some cells, drop a pattern file here, or pick one from the library.",
  ant: "Press play to run the ant. The pencil places more ants, and turns one that is there.",
};

function showFigure(node, text) {
  if (node.textContent === text) return;
  // A long figure may wrap after a comma.
  const groups = text.split(/(?<=,)/);
  node.replaceChildren(...groups.flatMap((group) => [group, document.createElement("wbr")]));
  node.classList.toggle("long", text.length > LONG_FIGURE);
}

function showStatus({ mode, name, rule, unit, time, population, graph }) {
  const title = name || (mode === "ant" ? "Ants" : "Untitled");
  setText($("#name"), title);
  setText($("title"), `${title} · hashlife`);
  setText($("#rule-name"), rule);
  setText($("#unit"), unit);
  showFigure($("#time"), time);
  showFigure($("#population"), population);
  showGraph(graph);
}

function showGraph({ points, low, high }) {
  const drawn = points.length > 1;
  const line = drawn ? points.map(([x, y]) => `${x},${1 - y}`).join(" ") : "";
  $("#graph-line").setAttribute("points", line);
  $("#graph-area").setAttribute("points", `0,1 ${line} 1,1`);
  setText($("#graph-high"), drawn ? high : "");
  setText($("#graph-low"), drawn && low !== high ? low : "");
  $("figure").classList.toggle("empty", !drawn);
}

function showHint({ status: { mode, population, canUndo, placing }, strokes }) {
  setText($("#hint"), HINTS[mode]);
  $("#hint").toggleAttribute(
    "hidden",
    population !== "0" || canUndo || placing || strokes.length > 0,
  );
}

function showSelection({ selection }) {
  if (!selection) return;
  const [, , width, height] = selection;
  setText($("#selection-size"), `${brief(width)} × ${brief(height)}`);
}

function showPlace({ camera: { zoom, scale } }) {
  const pointer = pointedCell();
  setText($("#pointer"), pointer ? `x ${brief(pointer[0])}\ny ${brief(pointer[1])}` : "");
  setText($("#scale"), `Scale ${scale}:${zoom > 10n ? `2^${zoom}` : 1n << zoom}`);
}

onChange((changes) => {
  if (changes.status) showStatus(changes.status);
  if (state.status) showHint(state);
  showSelection(state);
  showPlace(state);
});
