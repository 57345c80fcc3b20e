/** How marks on a graph are shown. */

import { Frames } from "../run/frames.js";

/**
 * @import { Frame, Step } from "../run/frames.js"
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

/** @param {Exercise} exercise @param {string[]} marks @returns {Frame} */
export function markedFrame({ steps, table }, marks) {
  const frame = new Frames(steps).at(steps.length - 1);
  const chosen = marks.filter((_, cell) => ["node", "edge"].includes(table?.takes[cell] ?? ""));
  const ids = table ? Object.keys(table.names).filter((id) => chosen.includes(table.names[id])) : marks;
  for (const id of ids) frame.nodes[id] = frame.edges[id] = "path";
  frame.changed.clear();
  return frame;
}
