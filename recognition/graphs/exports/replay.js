// Replays the run embedded in the page. `to_html` puts the modules that this imports in place of the imports.

import { Frames, signed } from "../../static/js/run/frames.js";
import { RunTables, TINTS } from "../../static/js/run/tables.js";

/** @import { Frame, Run } from "../../static/js/run/frames.js" */

const STEP_MS = 1400;

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {Run} */
const run = JSON.parse(byId("run").textContent ?? "");
const [tables, frames] = [new RunTables(run), new Frames(run.steps)];
const last = run.steps.length - 1;
/** Where each node's tag stands, in the order of the picture. @type {number[][]} */
const places = JSON.parse(byId("places").textContent ?? "");
const nodes = [...document.querySelectorAll(".node")];
const parts = [...document.querySelectorAll("g")].map((group) => {
  const tag = tagOf(group);
  return { group, id: group.dataset.id ?? "", tag, label: tag.textContent };
});
let position = 0;
let timer = 0;

/** The text that a run writes to: an edge's label, or else a new one. @param {SVGGElement} group */
function tagOf(group) {
  const line = group.matches(".edge") ? group.querySelector("polyline") : null;
  const label = line && group.querySelector("text");
  if (label) return label;
  const middle = line?.getPointAtLength(line.getTotalLength() / 2);
  const [x, y] = middle ? [middle.x, middle.y] : places[nodes.indexOf(group)];
  const tag = group.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "text"));
  for (const [name, value] of Object.entries({ class: "tag", x, y })) tag.setAttribute(name, String(value));
  return tag;
}

/** @param {Frame} frame @param {string} id @returns {string | undefined} */
function tagText({ residual, rooms, tags }, id) {
  if (!residual || !rooms[id]) return tags[id] && signed(tags[id]);
  const [along, against] = rooms[id];
  return against ? `${along}, back ${against}` : String(along);
}

/** @param {number} index */
function show(index) {
  position = Math.max(0, Math.min(last, index));
  const frame = frames.at(position);
  for (const { group, id, tag, label } of parts) {
    const tint = frame.tints.get(id);
    group.dataset.state = frame.nodes[id] ?? frame.edges[id] ?? "idle";
    group.dataset.tint = tint === undefined ? "" : String(tint % TINTS);
    tag.textContent = tagText(frame, id) ?? label;
  }
  tables.show(frame);
  byId("count").textContent = `${position + 1} / ${last + 1}`;
  byId("position").value = String(position);
  byId("back").disabled = position === 0;
  byId("forward").disabled = position === last;
}

/** @param {number} index */
function pauseAt(index) {
  clearTimeout(timer);
  timer = 0;
  byId("play").textContent = "Play";
  show(index);
}

/** @param {number} index */
function playFrom(index) {
  if (index >= last) return pauseAt(last);
  show(index);
  byId("play").textContent = "Pause";
  timer = window.setTimeout(() => playFrom(index + 1), STEP_MS / Number(byId("speed").value));
}

function togglePlay() {
  if (timer) pauseAt(position);
  else playFrom(position === last ? 0 : position + 1);
}

byId("back").addEventListener("click", () => pauseAt(position - 1));
byId("forward").addEventListener("click", () => pauseAt(position + 1));
byId("play").addEventListener("click", togglePlay);
byId("position").addEventListener("input", () => pauseAt(Number(byId("position").value)));
document.addEventListener("keydown", ({ key, target }) => {
  if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) return;
  if (key === "ArrowLeft") pauseAt(position - 1);
  if (key === "ArrowRight") pauseAt(position + 1);
  if (key === " " && !(target instanceof HTMLButtonElement)) togglePlay();
});

byId("position").max = String(last);
show(0);
