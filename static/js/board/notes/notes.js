/** Notes and colours. No recogniser reads them, so they follow from the events alone, and need no server. */

import { boundsOf, distanceToBox, grown, passes } from "../../ink/geometry.js";
import { remembered } from "../../lib/memo.js";
import { FONT } from "../../lib/palette.js";
import { folding } from "../../live/history.js";

/**
 * @import { Point } from "../../ink/geometry.js"
 * @import { NotePen } from "../../live/sketch.js"
 * @import { Board } from "../board.js"
 * @typedef {{type: "note", id: string, points: Point[], pen: NotePen}} InkNote
 * @typedef {{type: "typed", id: string, text: string, x: number, y: number, size: number, colour: string}} TextNote
 * @typedef {InkNote | TextNote} Note
 * @typedef {{ids: string[], shares: number[]}} Carried see recognition/sketch/events.py
 * @typedef {{nodes: string[], strokes?: string[], notes?: Carried[], dx: number, dy: number}} Move
 */

export const NOTE_EVENTS = ["note", "typed", "colour"];
// In type sizes, as in recognition/sketch/notes.py.
export const LINE_HEIGHT = 1.25;
export const FIRST_BASELINE = 0.97;
const RULER = /** @type {CanvasRenderingContext2D} */ (
  (globalThis.document?.createElement("canvas") ?? new OffscreenCanvas(1, 1)).getContext("2d")
);

/** @param {TextNote} note */
export const fontOf = ({ size }) => `${size}px ${FONT}`;

/** All that a note covers. */
export const boxOfNote = remembered((/** @type {Note} */ note) => {
  if (note.type === "note") return grown(boundsOf(note.points), note.pen.width / 2);
  const lines = note.text.split("\n");
  RULER.font = fontOf(note);
  const width = Math.max(...lines.map((line) => RULER.measureText(line).width));
  return { left: note.x, top: note.y, right: note.x + width, bottom: note.y + lines.length * LINE_HEIGHT * note.size };
});

/** The notes within reach of a point, the uppermost last. @param {Note[]} notes @param {Point} point @param {number} reach */
export function notesAt(notes, point, reach) {
  return notes.filter((note) =>
    note.type === "note"
      ? passes(note.points, point, reach + note.pen.width / 2)
      : distanceToBox(point, boxOfNote(note)) <= reach,
  );
}

/** @param {Map<string, Note>} notes @param {Move} move */
function carry(notes, { notes: groups = [], dx, dy }) {
  for (const { ids, shares } of groups) {
    /** @param {Point} point @param {number} index */
    const moved = ([x, y, ...rest], index) => {
      const share = shares[Math.min(index, shares.length - 1)];
      return [x + share * dx, y + share * dy, ...rest];
    };
    for (const note of ids.flatMap((id) => notes.get(id) ?? [])) {
      const [x, y] = note.type === "typed" ? moved([note.x, note.y], 0) : [];
      notes.set(note.id, note.type === "typed" ? { ...note, x, y } : { ...note, points: note.points.map(moved) });
    }
  }
}

/** The notes and the colours that a history leaves, each by id. */
export const written = folding(
  () => ({ notes: /** @type {Map<string, Note>} */ (new Map()), colours: new Map() }),
  ({ notes, colours }, /** @type {any} */ event) => {
    if (event.type === "note" || event.type === "typed") notes.set(event.id, event);
    else if (event.type === "colour") for (const id of event.items) colours.set(id, event.colour ?? undefined);
    else if (event.type === "erase" && !event.item) for (const id of event.strokes) notes.delete(id);
    else if (event.type === "move") carry(notes, event);
  },
);

/**
 * The notes where they are now shown, the oldest first, and the colours by the ids of nodes and edges.
 * @param {Board} board @returns {{notes: Note[], colours: Map<string, string | undefined>}}
 */
export function notesOf({ sketch, drag, erasing, retyping }) {
  const { notes, colours } = written(sketch.history);
  const shown = drag || erasing.size || retyping ? new Map(notes) : notes;
  for (const id of retyping ? [...erasing, retyping] : erasing) shown.delete(id);
  if (drag) carry(shown, drag);
  return { notes: [...shown.values()], colours };
}
