/** Finds what lies under the pen. */

import {
  boundsOf,
  distance,
  distanceToBox,
  distanceToLine,
  insideRing,
  grown,
  meet,
  passes,
  samplesOf,
} from "../ink/geometry.js";
import { labelOf, takesLabel } from "./graph.js";
import { holdsName, isPoint, nameBox, outline, startArrow } from "./notation.js";
import { anchorOf, weightBox } from "./picture.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @import { Board } from "./board.js"
 * @import { Edge, Part } from "./graph.js"
 * @typedef {{part: Part, text: boolean}} Target `text`: the part's weight or label, and not its shape
 */

const SAMPLES = 12;
/** A stroke traces an edge if it comes within this many node radii of this share of it. */
const NEAR = 0.6;
const COVERED = 0.7;

/** Everything within reach of a point, the nearest first. @param {Board} board @param {Point} point @param {number} reach */
function touched({ picture, graph, showInk }, point, reach) {
  /** @type {(Target & {gap: number})[]} */
  const found = [];
  for (const part of picture.edges) {
    const marked = labelOf(part) || graph.weighted;
    const text = takesLabel(graph, part);
    if (marked) found.push({ part, text, gap: distanceToBox(point, weightBox(part, picture.unit)) });
    if (!showInk) found.push({ part, text: false, gap: distanceToLine(point, part.path) });
  }
  for (const part of showInk ? [] : picture.nodes) {
    const lines = [outline(part), startArrow(part)].map((line) => distanceToLine(point, line));
    const name = holdsName(part) ? Infinity : distanceToBox(point, nameBox(part, picture.unit));
    found.push({ part, text: false, gap: Math.min(...lines, name) });
  }
  for (const { points, owner, text, raw } of picture.ink.values()) {
    if (raw && owner && passes(points, point, reach))
      found.push({ part: owner, text, gap: distanceToLine(point, points) });
  }
  return found.filter(({ gap }) => gap <= reach).sort((a, b) => a.gap - b.gap);
}

/** What a tap means. @param {Board} board @param {Point} point @param {number} reach @returns {Target | undefined} */
export function targetAt(board, point, reach) {
  const { picture } = board;
  const near = touched(board, point, reach);
  // Edges run right into a dot or a corner, so it has the first claim on a tap within reach.
  const node = picture.nodes.find((part) =>
    isPoint(part) ? distance(point, [part.x, part.y]) <= part.rx + reach / 2 : insideRing(point, outline(part)),
  );
  if (node) return near.find(({ part }) => part.kind === "unread" && !isPoint(node)) ?? { part: node, text: false };
  const around = picture.unread.find((part) => !part.note && distanceToBox(point, anchorOf(picture, part)) === 0);
  return near[0] ?? (around && { part: around, text: false });
}

/** The ids of the edges that a stroke runs along. @param {Point[]} stroke @param {Edge[]} edges @param {number} unit */
export function tracedEdges(stroke, edges, unit) {
  /** How far the stroke keeps from the best-covered part of an edge. @param {Edge} edge */
  const gapTo = ({ path }) => {
    const gaps = samplesOf(path, SAMPLES).map((point) => distanceToLine(point, stroke));
    return gaps.sort((a, b) => a - b)[Math.floor(SAMPLES * COVERED)];
  };
  const beside = edges.filter(({ path }) => meet(boundsOf(path), grown(boundsOf(stroke), NEAR * unit)));
  // Of several edges between the same nodes, only the nearest is meant.
  const nearest = new Map();
  const near = beside.map((edge) => ({ edge, gap: gapTo(edge) })).filter(({ gap }) => gap < NEAR * unit);
  for (const { edge } of near.sort((a, b) => b.gap - a.gap))
    nearest.set([edge.source, edge.target].sort().join(), edge.id);
  return [...nearest.values()];
}
