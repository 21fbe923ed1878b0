// Starts the page. core/ holds its state and speaks to the server, through host.js. canvas/ is the
// picture and what the pointer does on it, controls/ is what lies around it, and dialogs/ is what
// opens over it.

// These modules attach themselves to the document and to the state.

import "./controls/buttons.js";
import "./controls/collection.js";
import "./canvas/pencil.js";
import "./controls/keys.js";
import "./canvas/minimap.js";
import "./canvas/painter.js";
import "./canvas/pointer.js";
import "./controls/readouts.js";

import { FRESH } from "./controls/transfer.js";
import { decode, encode } from "./core/camera.js";
import { onChange, state, update } from "./core/state.js";
import { onReplaced, opening, recall, remember } from "./host.js";

// The camera and the settings are kept over a reload. The server keeps the cells.

/** The state that this tab last had, or null. */
function recalled() {
  const kept = JSON.parse(recall());
  return kept && { ...kept, camera: decode(kept), step: BigInt(kept.step), fitting: false };
}

addEventListener("pagehide", () => {
  const { frame, camera, following, mapping, step, pace, tool, ink, pasteMode, theme } = state;
  const settings = { following, mapping, pace, tool, ink, pasteMode, theme };
  if (frame) remember(JSON.stringify({ ...settings, ...encode(camera), step: String(step) }));
});

const kept = recalled();
let chooseTool = !kept;

onChange(({ theme, status }) => {
  if (theme) document.documentElement.dataset.theme = theme;
  if (status && chooseTool) {
    chooseTool = false;
    if (status.population === "0") update({ tool: "draw" });
  }
});

onReplaced(() => update(FRESH));

update({ ...state, ...(kept ?? opening) });
