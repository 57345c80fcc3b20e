/** The graph pen's ring round some nodes, by which they are dragged. */

import { boxOf, distance, insideRing, lengthsAlong, shifted, sizeOf } from "../../ink/geometry.js";
import { outline } from "../notation.js";
import { NOTE_EVENTS } from "../notes/notes.js";

/**
 * @import { Point } from "../../ink/geometry.js"
 * @import { SketchEvent } from "../../live/outbox.js"
 * @import { Board } from "../board.js"
 * @import { Node, Selection } from "../graph.js"
 */

/** A stroke is a ring if it is this many times longer than wide, and its ends are within this share of its width. */
const RING_LENGTH = 2.2;
const RING_GAP = 0.5;
/** A ring less than this many times as wide as the node in it is that node's second ring. */
const SNUG = 1.5;

/** @type {WeakMap<SketchEvent, Selection | undefined>} */
const foreseen = new WeakMap();

/** @param {Point[]} points */
export function isRing(points) {
  const size = sizeOf(boxOf(points));
  const closed = distance(points[0], points[points.length - 1]) < RING_GAP * size;
  return closed && lengthsAlong(points)[points.length - 1] > RING_LENGTH * size;
}

/**
 * The selection, before any drag that the server has yet to answer. The server reads rings; but offline, the drag that
 * follows one would be kept as ink, and strike out whatever it crosses. So then the page foresees the answer.
 * @param {Board} board @param {Node[]} nodes where they are now shown @param {(id: string) => Point} offsetOf
 * @returns {Selection | undefined}
 */
export function ringOf({ sketch, graph, offline }, nodes, offsetOf) {
  const latest = sketch.outbox.events.findLast(({ type }) => type !== "move" && !NOTE_EVENTS.includes(type));
  if (!latest) return graph.selection;
  if (offline && latest.type === "stroke" && !foreseen.has(latest)) {
    foreseen.set(latest, ringed(latest, nodes, offsetOf));
  }
  return foreseen.get(latest);
}

/** @param {SketchEvent} stroke @param {Node[]} nodes @param {(id: string) => Point} offsetOf */
function ringed({ id, points }, nodes, offsetOf) {
  if (!isRing(points)) return undefined;
  const size = sizeOf(boxOf(points));
  const inside = nodes.filter(
    (node) => size > SNUG * 2 * node.rx && outline(node).every((point) => insideRing(point, points)),
  );
  if (!inside.length) return undefined;
  const [dx, dy] = offsetOf(inside[0].id);
  return { id, nodes: inside.map((node) => node.id), path: shifted(points, [-dx, -dy]) };
}
