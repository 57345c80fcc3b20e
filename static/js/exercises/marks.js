/** Marks on a graph: what a pen stroke marks, and how marks are shown. */

import { frameAt } from "../run/frames.js";
import { between, distanceToLine, lengthsAlong } from "../ink/geometry.js";

/**
 * @import { Edge } from "../board/graph.js"
 * @import { Frame, Step } from "../run/frames.js"
 * @import { Point } from "../ink/geometry.js"
 * @typedef {{start: string[], takes: string[], names: Record<string, string>}} Table see exercises/tables.py
 * @typedef {object} Exercise
 * @property {boolean} single whether a new mark takes the place of the last
 * @property {Table | null} table where the answer is filled in. Its cells are then the marks
 * @property {Step[]} steps what is shown under the marks
 * @property {[id: string, name: string][]} options
 * @property {string[]} [marks] a student's own, so far
 * @property {number} [seat] that student's id
 * @property {number | null} [student] whose marks to show, on a page that only watches
 */

const SAMPLES = 12;
/** A stroke traces an edge if it comes within this many node radii of this share of it. */
const NEAR = 0.6;
const COVERED = 0.7;

/** @param {Exercise} exercise @param {string[]} marks @returns {Frame} */
export function markedFrame({ steps, table }, marks) {
  const frame = frameAt({ steps }, steps.length - 1);
  const chosen = marks.filter((_, cell) => ["node", "edge"].includes(table?.takes[cell] ?? ""));
  const ids = table ? Object.keys(table.names).filter((id) => chosen.includes(table.names[id])) : marks;
  for (const id of ids) frame.nodes[id] = frame.edges[id] = "path";
  frame.changed.clear();
  return frame;
}

/** @param {Point[]} stroke @param {Edge[]} edges @param {number} unit the usual node radius */
export function tracedEdges(stroke, edges, unit) {
  /** How far the stroke keeps from the best-covered part of an edge. @param {Edge} edge */
  const gapTo = ({ path }) => {
    const lengths = lengthsAlong(path);
    const gaps = Array.from({ length: SAMPLES }, (_, index) => {
      const along = ((index + 0.5) / SAMPLES) * lengths[lengths.length - 1];
      const end = Math.max(
        1,
        lengths.findIndex((reached) => reached >= along),
      );
      const share = (along - lengths[end - 1]) / (lengths[end] - lengths[end - 1] || 1);
      return distanceToLine(between(path[end - 1], path[end], share), stroke);
    });
    return gaps.sort((a, b) => a - b)[Math.floor(SAMPLES * COVERED)];
  };
  // Of several edges between the same nodes, only the nearest is meant.
  const nearest = new Map();
  const near = edges.map((edge) => ({ edge, gap: gapTo(edge) })).filter(({ gap }) => gap < NEAR * unit);
  for (const { edge } of near.sort((a, b) => b.gap - a.gap))
    nearest.set([edge.source, edge.target].sort().join(), edge.id);
  return [...nearest.values()];
}
