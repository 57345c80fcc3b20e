/** The graph pen's ring round some nodes, by which they are dragged. */

import { boxOf, distance, insideRing, lengthsAlong, shifted, sizeOf } from "../../ink/geometry.js";
import { outline } from "../notation.js";
import { NOTE_EVENTS } from "../notes/notes.js";

/**
 * @import { Point } from "../../ink/geometry.js"
 * @import { SketchEvent } from "../../live/outbox.js"
 * @import { Board } from "../board.js"
 * @import { Node, Selection } from "../graph.js"
 * @import { Picture } from "../picture.js"
 */

/** A stroke is a ring if it is this many times longer than wide, and its ends are within this share of its width. */
const RING_LENGTH = 2.2;
const RING_GAP = 0.5;
/** A ring less than this many times as wide as the node in it is that node's second ring. */
const SNUG = 1.5;
/** In usual node radii. A smaller ring is a letter. */
const SMALLEST_NODE = 1.3;

/** @type {WeakMap<SketchEvent, Selection | undefined>} */
const foreseen = new WeakMap();

/** @param {Point[]} points */
export function isRing(points) {
  const size = sizeOf(boxOf(points));
  const closed = distance(points[0], points[points.length - 1]) < RING_GAP * size;
  return closed && lengthsAlong(points)[points.length - 1] > RING_LENGTH * size;
}

/**
 * The selection, before any drag that the server has yet to answer. The server reads rings; but if it is stalled,
 * the drag that follows one would be kept as ink, and strike out whatever it crosses. So the page foresees the answer.
 * @param {Board} board @param {Node[]} nodes where they are now shown @param {(id: string) => Point} offsetOf
 * @returns {Selection | undefined}
 */
export function ringOf({ sketch, graph, stalled }, nodes, offsetOf) {
  const latest = sketch.outbox.events.findLast(({ type }) => type !== "move" && !NOTE_EVENTS.includes(type));
  if (!latest) return graph.selection;
  if (stalled && latest.type === "stroke" && !foreseen.has(latest)) {
    foreseen.set(latest, ringed(latest, nodes, offsetOf));
  }
  return foreseen.get(latest);
}

/** Whether a stroke rings what looks like a node that the server has yet to read. @param {Picture} picture @param {Point[]} stroke */
export function ringsUnread({ ink, unit }, stroke) {
  const largest = sizeOf(boxOf(stroke)) / SNUG;
  /** @param {Point[]} points */
  const isNode = (points) => {
    const size = sizeOf(boxOf(points));
    return size > SMALLEST_NODE * unit && size < largest && isRing(points);
  };
  const isRinged = (/** @type {Point[]} */ points) => points.every((point) => insideRing(point, stroke));
  return isRing(stroke) && [...ink.values()].some(({ owner, points }) => !owner && isNode(points) && isRinged(points));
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
