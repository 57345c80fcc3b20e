/** Edges as a run shows them: with its labels, or as the arrows of a flow's residual graph. */

import { clamp, cutAt, distanceToLine, lengthsAlong } from "../ink/geometry.js";
import { isArrow } from "./graph.js";
import { weightBox } from "./picture.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @import { Frame, State } from "../run/frames.js"
 * @import { Edge, Graph } from "./graph.js"
 * @typedef {{edge: Edge, state: State, headed: boolean}} Shown an edge as a run has it painted
 */

// In usual node radii: how far the arrow back bows out from its edge, and keeps from it at the ends.
const BOW = 0.5;
const GAP = 0.3;
const SAMPLES = 16;

/**
 * The edge turned round, and bowed away from its label. Its own label is on it, since bows often face each other.
 * @param {Edge} edge @param {number} unit @returns {Edge}
 */
function wayBack(edge, unit) {
  const length = lengthsAlong(edge.path)[edge.path.length - 1];
  const at = (/** @type {number} */ share) => cutAt(edge.path, length * share).slice(-1)[0];
  /** @param {number} share of the way @param {number} aside to the left @returns {Point} */
  const beside = (share, aside) => {
    const [[x, y], [x0, y0], [x1, y1]] = [share, Math.max(0, share - 0.02), Math.min(1, share + 0.02)].map(at);
    const stretch = (aside * unit) / (Math.hypot(x1 - x0, y1 - y0) || 1);
    return [x + (y1 - y0) * stretch, y - (x1 - x0) * stretch];
  };
  const [left, right] = [1, -1].map((side) => {
    const [x, y] = beside(0.5, side);
    return Math.hypot(x - edge.weight_at[0], y - edge.weight_at[1]);
  });
  const side = left > right ? 1 : -1;
  const path = Array.from({ length: SAMPLES + 1 }, (_, index) =>
    beside(1 - index / SAMPLES, side * (GAP + BOW * Math.sin((Math.PI * index) / SAMPLES))),
  );
  return { ...edge, path, weight_at: beside(0.5, side * (GAP + BOW)), dashed: true };
}

/**
 * The edge with another label, which grows away from the line.
 * @param {Edge} edge @param {string} text @param {number} unit
 */
function relabelled(edge, text, unit) {
  const [x, y] = edge.weight_at;
  const wider = weightBox({ ...edge, text }, unit).right - weightBox(edge, unit).right;
  const [left, right] = [x - wider, x + wider].map((each) => distanceToLine([each, y], edge.path));
  const shift = clamp((right - left) / 2, -Math.abs(wider), Math.abs(wider));
  return { ...edge, text, weight_at: /** @type {Edge["weight_at"]} */ ([x + shift, y]) };
}

/**
 * What stands for an edge in a run: itself with the run's label, or its arrows in the residual graph.
 * @param {Edge} edge @param {Graph} graph @param {Frame | null} frame @param {number} unit @returns {Shown[]}
 */
export function shownAs(edge, graph, frame, unit) {
  const [state, headed] = [frame?.edges[edge.id] ?? "idle", isArrow(graph, edge)];
  const text = frame?.tags[edge.id];
  if (!frame || text === undefined) return [{ edge, state, headed }];
  const [along, against] = frame.rooms[edge.id] ?? [];
  const flows = !headed && along !== against; // along a line, which then gets a head to say which way
  if (!frame.residual) {
    const path = flows && along > against ? [...edge.path].reverse() : edge.path;
    return [{ edge: { ...relabelled(edge, text, unit), path }, state, headed: headed || flows }];
  }
  const lit = state === "current" ? state : "idle";
  const forth = { ...edge, text: String(along) };
  if (!headed && !flows) return [{ edge: forth, state: lit, headed }];
  const backwards = frame.residual.indexOf(edge.target) < frame.residual.indexOf(edge.source);
  /** @type {Shown[]} */
  const arrows = [{ edge: forth, state: !along ? "rejected" : backwards ? "idle" : lit, headed: along > 0 }];
  if (against)
    arrows.push({ edge: { ...wayBack(edge, unit), text: String(against) }, state: backwards ? lit : "idle", headed: true });
  return arrows;
}
