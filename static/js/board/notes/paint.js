/** Paints notes, which lie over the graph: highlighters first, so that they dim no writing. */

import { drawNote } from "../../ink/draw.js";
import { grown } from "../../ink/geometry.js";
import { colour } from "../../lib/palette.js";
import { remembered } from "../../lib/memo.js";
import { FIRST_BASELINE, LINE_HEIGHT, boxOfNote, fontOf } from "./notes.js";

/** @import { Note } from "./notes.js" */

const SKY = colour("sky");
/** In screen pixels, on each side of selected ink. */
const HALO = 3;
/** How far letters may reach beyond their lines, in type sizes. */
const FLOURISH = 0.4;

/** @param {Note} note @param {boolean} selected */
const marked = (note, selected) => ({
  key: note.id,
  box: note.type === "typed" ? grown(boxOfNote(note), FLOURISH * note.size) : boxOfNote(note),
  look: [note, selected],
  note,
  selected,
});
const unselected = remembered((/** @type {Note} */ note) => marked(note, false));

/** @param {Note} note @param {boolean} selected */
export const markOfNote = (note, selected) => (selected ? marked(note, true) : unselected(note));

/** @param {CanvasRenderingContext2D} context @param {import("../../ink/geometry.js").Point[]} points @param {number} width @param {number} scale */
export function haloInk(context, points, width, scale) {
  drawNote(context, points, { colour: SKY, width: width + (2 * HALO) / scale, highlighter: false }, scale);
}

/** These go under the graph, so that they hide none of it. @param {CanvasRenderingContext2D} context @param {ReturnType<typeof marked>[]} marks @param {number} scale */
export function haloNotes(context, marks, scale) {
  for (const { note, selected } of marks) {
    if (selected && note.type === "note" && !note.pen.highlighter) haloInk(context, note.points, note.pen.width, scale);
  }
}

/** @param {CanvasRenderingContext2D} context @param {ReturnType<typeof marked>[]} marks @param {number} scale */
export function paintNotes(context, marks, scale) {
  for (const { note } of marks) {
    if (note.type === "note" && note.pen.highlighter) drawNote(context, note.points, note.pen, scale);
  }
  for (const { note } of marks) {
    if (note.type === "typed") {
      Object.assign(context, { font: fontOf(note), textAlign: "left", fillStyle: note.colour });
      const baseline = (/** @type {number} */ row) => note.y + (FIRST_BASELINE + row * LINE_HEIGHT) * note.size;
      note.text.split("\n").forEach((line, row) => context.fillText(line, note.x, baseline(row)));
    } else if (!note.pen.highlighter) {
      drawNote(context, note.points, note.pen, scale);
    }
  }
}
