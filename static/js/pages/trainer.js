/** The handwriting trainer: asks for each digit in turn, round after round. */

import { drawStroke } from "../ink/draw.js";
import { boxOf, sizeOf } from "../ink/geometry.js";
import { Pad } from "../ink/pad.js";
import { Surface } from "../ink/surface.js";
import { enableControls } from "../lib/controls.js";
import { byId, counted, el, onClick, pageConfig, part, setEnabled } from "../lib/dom.js";
import { colour } from "../lib/palette.js";
import { post } from "../lib/http.js";
import { enableShortcuts } from "../lib/shortcuts.js";
import { toast } from "../lib/toast.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @typedef {{label: string, strokes: Point[][]}} Sample
 */

const DIGITS = 10;
const THUMBNAIL_FILL = 0.62;

/** @type {{csrf: string, samples: Sample[], corrections: number, urls: {add: string, clear: string}}} */
const config = pageConfig();
const { samples } = config;
const pad = new Pad(byId("pad", HTMLCanvasElement));
/** Whether to rest after a full round, and not ask for the next digit. */
let resting = roundIsFull();
let busy = false;

function roundIsFull() {
  return samples.length > 0 && samples.length % DIGITS === 0;
}

/** @param {Sample} sample */
function addThumbnail({ label, strokes }) {
  const canvas = el("canvas", { role: "img", "aria-label": `Your ${label}` });
  part("samples").append(el("li", {}, canvas));
  const surface = new Surface(canvas, (context) => {
    for (const points of strokes)
      drawStroke(
        context,
        points.map(([x, y]) => [x, y, 0, 0]),
        colour("ink"),
        surface.scale,
      );
  });
  const box = boxOf(strokes.flat());
  surface.scale = (THUMBNAIL_FILL * surface.height) / (sizeOf(box) || 1);
  surface.centre(box);
}

function show() {
  part("asking").hidden = resting;
  part("resting").hidden = !resting;
  part("digit").textContent = String(samples.length % DIGITS);
  part("round").textContent = `Round ${Math.floor(samples.length / DIGITS) + 1}`;
  byId("progress", HTMLProgressElement).value = samples.length % DIGITS;
  part("sample-count").textContent = counted(samples.length, "sample");
  part("correction-count").textContent = counted(config.corrections, "correction");
  for (const id of ["next", "wipe"]) setEnabled(id, pad.strokes.length > 0 && !busy);
  for (const id of ["clear-last", "clear-all"]) setEnabled(id, samples.length > 0 && !busy);
  setEnabled("clear-corrections", config.corrections > 0 && !busy);
}

/** Runs one request at a time. @param {() => Promise<void>} action */
async function attempt(action) {
  busy = true;
  show();
  await action().catch(toast);
  busy = false;
  show();
}

async function add() {
  const sample = { label: String(samples.length % DIGITS), strokes: [...pad.strokes] };
  await post(config.urls.add, config.csrf, sample);
  // A quick writer may have begun the next digit already.
  pad.clear(sample.strokes.length);
  samples.push(sample);
  addThumbnail(sample);
  resting = roundIsFull();
}

/** @param {"last" | "samples" | "corrections"} what */
async function clear(what) {
  const left = await post(config.urls.clear, config.csrf, { what });
  config.corrections = left.corrections;
  samples.splice(0, samples.length, ...left.samples);
  part("samples").replaceChildren();
  samples.forEach(addThumbnail);
  resting &&= roundIsFull();
}

pad.addEventListener("stroke", show);
onClick("next", () => attempt(add));
onClick("wipe", () => {
  pad.clear();
  show();
});
onClick("another", () => {
  resting = false;
  show();
});
onClick("clear-last", () => attempt(() => clear("last")));
onClick("confirm-clear-all", () => attempt(() => clear("samples")));
onClick("clear-corrections", () => attempt(() => clear("corrections")));
enableControls();
enableShortcuts();
samples.forEach(addThumbnail);
show();
