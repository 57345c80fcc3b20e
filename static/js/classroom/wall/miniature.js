/** One board as the wall knows it, and its picture, which is painted as a board is. */

import { readGraph } from "../../board/graph.js";
import { typesetGraph } from "../../board/notation.js";
import { boxOfNote, written } from "../../board/notes/notes.js";
import { paint } from "../../board/paint.js";
import { reachOf } from "../../board/picture.js";
import { boxOf, centreOf, cornersOf } from "../../ink/geometry.js";
import { inView, scaleToFit } from "../../ink/surface.js";
import { History } from "../../live/history.js";
import { Items } from "../../live/items.js";

/**
 * @import { Picture } from "../../board/picture.js"
 * @import { Point } from "../../ink/geometry.js"
 * @import { Frame } from "../../run/frames.js"
 * @import { BoardChange } from "../looking.js"
 * @import { Layout } from "./rows.js"
 */

const LARGEST_SCALE = 0.6;
const AT_REST = {
  showInk: false,
  blamed: null,
  editing: null,
  highlighted: [],
  options: { nodeFill: true },
  isWet: () => false,
};

export class Miniature {
  #items = new Items();
  #history = new History([]);
  /** @type {Map<string, Point[]>} */
  #ink = new Map();

  /** @param {BoardChange} change */
  apply({ put, drop, ink, notes }) {
    this.#items.patch(put, drop);
    for (const event of notes) if (!this.#history.get(event.id)) this.#history.add(event);
    for (const [id, points] of Object.entries(ink)) this.#ink.set(id, points);
  }

  /** @param {CanvasRenderingContext2D} context @param {Layout} layout @param {Frame | null} frame a student's marks */
  paint(context, { width, height, ratio }, frame) {
    const graph = readGraph(this.#items);
    /** @type {Picture["ink"]} */
    const ink = new Map();
    for (const owner of graph.unread) {
      for (const id of owner.strokes) {
        const points = this.#ink.get(id);
        if (points) ink.set(id, { id, points, owner, text: false, raw: true });
      }
    }
    const { nodes, edges, unit } = typesetGraph(graph.nodes, graph.edges);
    const { notes, colours } = written(this.#history);
    /** @type {Picture} */
    const picture = {
      nodes,
      edges,
      unit,
      unread: [],
      ink,
      notes: [...notes.values()],
      colours,
      handwritten: new Set(),
      selection: undefined,
    };
    const lines = [...edges.map(({ path }) => path), ...[...ink.values()].map(({ points }) => points)];
    lines.push(...picture.notes.map((note) => cornersOf(boxOfNote(note))));
    const points = [...nodes.flatMap((node) => reachOf(node, unit)), ...lines.flat()];
    if (!points.length) return;
    const box = boxOf(points);
    const [scale, [x, y]] = [ratio * scaleToFit(box, width / ratio, height / ratio, LARGEST_SCALE), centreOf(box)];
    const view = { scale, x: width / 2 - x * scale, y: height / 2 - y * scale };
    inView(context, view, () => paint(context, { ...AT_REST, graph, picture, frame }, scale / ratio));
  }
}
