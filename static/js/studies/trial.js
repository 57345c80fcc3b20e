/** One trial of a study: the canvas, and the steps to the trials before and after it. */

import { rememberFinger } from "../ink/finger.js";
import { byId, onClick, pageConfig, part, setEnabled } from "../lib/dom.js";
import { post } from "../lib/http.js";
import { forgetOnLeaving } from "../lib/private.js";
import { enableShortcuts } from "../lib/shortcuts.js";
import { toast } from "../lib/toast.js";
import { deliverLeftovers } from "../live/sketch.js";
import { showStatus } from "../live/status.js";
import * as paper from "./paper.js";

/**
 * @import { Sketch } from "../live/sketch.js"
 * @typedef {{sketch: Sketch, strokeIds: () => string[]}} Canvas
 */

const config = pageConfig();
const { open } = config.recogniser === "graph" ? await import("./graph.js") : paper;
const { sketch, strokeIds } = open(config, byId("canvas", HTMLCanvasElement));
const skipping = byId("skipping", HTMLDialogElement);
let leaving = false;
let touched = false;

function showState() {
  const drawn = strokeIds().length > 0;
  setEnabled("undo", !leaving && sketch.history.undo.length > 0);
  for (const id of ["clear", "next"]) setEnabled(id, !leaving && drawn);
  setEnabled("back", !leaving);
  setEnabled("skip", !leaving && sketch.loaded);
  part("empty").hidden = touched || drawn || !sketch.loaded;
  part("canvas").inert = leaving;
}

/** The server must have all the ink first, since the step is what makes it the trial's sketch. @param {string} step */
async function leave(step) {
  leaving = true;
  showState();
  try {
    if (!(await sketch.flushed())) {
      throw new Error("Your drawing is kept on this device. Try again when the connection is back.");
    }
    const display = `${screen.width}x${screen.height}@${Number(devicePixelRatio.toFixed(3))}`;
    const form = new URLSearchParams({ position: config.position, step, screen: display });
    await post(config.urls.step, config.csrf, form);
    location.reload();
  } catch (error) {
    toast(/** @type {Error} */ (error));
    leaving = false;
    showState();
  }
}

for (const step of ["back", "next"]) onClick(step, () => leave(step));
onClick("skip", () => (strokeIds().length ? skipping.showModal() : leave("skip")));
onClick("skip-anyway", () => leave("skip"));
part("canvas").addEventListener("pointerdown", () => {
  touched = true;
  showState();
});
onClick("undo", () => sketch.undo());
onClick("clear", () => sketch.add([{ type: "erase", strokes: strokeIds() }]));
sketch.addEventListener("problem", (event) => toast(/** @type {CustomEvent} */ (event).detail));
sketch.addEventListener("change", () => {
  showState();
  // The page then says what happened: the study closed, or they went on or withdrew in another tab.
  if (sketch.loaded && !leaving && ["forbidden", "deleted"].includes(sketch.connection)) location.reload();
});

forgetOnLeaving();
rememberFinger(config.urls.step);
enableShortcuts();
showStatus(sketch, part("status"));
showState();
deliverLeftovers(config.socket);
