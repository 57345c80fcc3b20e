/** Finds what lies under the pen. */

import { distanceToBox, distanceToLine, insideRing } from "../ink/geometry.js";
import { anchorOf, outline, weightBox } from "./picture.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @import { Board } from "./board.js"
 * @import { Part } from "./graph.js"
 * @typedef {{part: Part, text: boolean}} Target `text`: the part's weight or label, and not its shape
 */

/** Everything within reach of a point, the nearest first. @param {Board} board @param {Point} point @param {number} reach */
function touched({ picture, graph, showInk }, point, reach) {
  /** @type {(Target & {gap: number})[]} */
  const found = [];
  for (const part of picture.edges) {
    const marked = part.weight !== null || graph.weighted || part.uncertain;
    if (marked) found.push({ part, text: graph.weighted, gap: distanceToBox(point, weightBox(part, picture.unit)) });
    if (!showInk) found.push({ part, text: false, gap: distanceToLine(point, part.path) });
  }
  for (const part of showInk ? [] : picture.nodes) {
    found.push({ part, text: false, gap: distanceToLine(point, outline(part)) });
  }
  for (const { points, owner, text, raw } of picture.ink.values()) {
    if (raw && owner) found.push({ part: owner, text, gap: distanceToLine(point, points) });
  }
  return found.filter(({ gap }) => gap <= reach).sort((a, b) => a.gap - b.gap);
}

/** What a tap means. @param {Board} board @param {Point} point @param {number} reach @returns {Target | undefined} */
export function targetAt(board, point, reach) {
  const { picture } = board;
  const near = touched(board, point, reach);
  const node = picture.nodes.find((part) => insideRing(point, outline(part)));
  if (node) return near.find(({ part }) => part.kind === "unread") ?? { part: node, text: false };
  const around = picture.unread.find((part) => distanceToBox(point, anchorOf(picture, part)) === 0);
  return near[0] ?? (around && { part: around, text: false });
}

/**
 * The ids of what the eraser takes at a point: ink one stroke at a time, and clean shapes whole. An edge's id stands
 * for its weight, which may have been typed and have no ink.
 * @param {Board} board @param {Point} point @param {number} reach
 */
export function erasableAt(board, point, reach) {
  const { picture, showInk } = board;
  const strokes = [...picture.ink.values()].filter(({ raw, points }) => raw && distanceToLine(point, points) <= reach);
  const ids = strokes.map(({ id }) => id);
  if (showInk) return ids;
  for (const edge of picture.edges) {
    if (distanceToLine(point, edge.path) <= reach) ids.push(...edge.strokes, ...edge.text_strokes);
    const typeset = edge.weight !== null && !picture.handwritten.has(edge.id);
    if (typeset && distanceToBox(point, weightBox(edge, picture.unit)) === 0) ids.push(edge.id, ...edge.text_strokes);
  }
  for (const node of picture.nodes) {
    if (distanceToLine(point, outline(node)) <= reach) ids.push(...node.strokes, ...node.text_strokes);
    if (Math.hypot(point[0] - node.x, point[1] - node.y) <= node.ry / 2) ids.push(...node.text_strokes);
  }
  return ids;
}
