/** What the eraser takes, and the events that delete nodes and edges. */

import { rub } from "../ink/eraser.js";
import { distanceToBox, passes } from "../ink/geometry.js";
import { labelOf } from "./graph.js";
import { holdsName, isOutlined, nameBox, outline, startArrow } from "./notation.js";
import { notesAt } from "./notes/notes.js";
import { labelKey, startKey, strokesOf, weightBox } from "./picture.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @import { Gesture } from "../ink/pointers.js"
 * @import { Draft } from "../live/sketch.js"
 * @import { Board } from "./board.js"
 * @import { Edge, Node } from "./graph.js"
 * @import { Picture } from "./picture.js"
 */

/** @param {Board} board @param {Point} start @returns {Gesture} */
export function erase(board, start) {
  /** An eraser that meets a note first takes only notes, so that one can be rubbed off the graph that it lies on. */
  let onlyNotes = false;
  return rub(start, board.surface.scale, {
    erasing: board.erasing,
    find(spot, reach) {
      const notes = notesAt(board.picture.notes, spot, reach).map(({ id }) => id);
      onlyNotes ||= notes.length > 0 && board.erasing.size === 0;
      return onlyNotes ? notes : [...notes, ...erasableAt(board, spot, reach)];
    },
    changed: () => board.recompose(),
    erase(taken) {
      const drafts = erasure(board.picture, taken);
      if (drafts.length) board.edit(drafts);
    },
  });
}

/**
 * What the eraser takes at a point: ink one stroke at a time, and clean shapes whole.
 * @param {Board} board @param {Point} point @param {number} reach
 * @returns {string[]} ids of strokes and of parts, and the keys of edges' labels and of start arrows
 */
function erasableAt({ picture, showInk }, point, reach) {
  const touches = (/** @type {Point[]} */ line) => passes(line, point, reach);
  const keys = [...picture.ink.values()].filter(({ raw, points }) => raw && touches(points)).map(({ id }) => id);
  if (showInk) return keys;
  for (const edge of picture.edges) {
    if (touches(edge.path)) keys.push(edge.id);
    const typeset = labelOf(edge) && !picture.handwritten.has(edge.id);
    if (typeset && distanceToBox(point, weightBox(edge, picture.unit)) === 0) {
      keys.push(labelKey(edge), ...edge.text_strokes);
    }
  }
  for (const node of picture.nodes) {
    const onName = holdsName(node)
      ? Math.hypot(point[0] - node.x, point[1] - node.y) <= node.ry / 2
      : distanceToBox(point, nameBox(node, picture.unit)) === 0;
    if (node.shape === "dot" || isOutlined(node) ? touches(outline(node)) : onName) keys.push(node.id);
    else if (onName) keys.push(...node.text_strokes);
    if (touches(startArrow(node))) keys.push(startKey(node));
  }
  return keys;
}

/** The events for what the eraser took. @param {Picture} picture before it did @param {Set<string>} taken @returns {Draft[]} */
export function erasure(picture, taken) {
  const { nodes, edges, ink } = picture;
  const notes = picture.notes.map(({ id }) => id).filter((id) => taken.has(id));
  const cleared = edges.filter((edge) => taken.has(labelKey(edge)) && !goes(edge, taken));
  const unstarted = nodes.filter((node) => taken.has(startKey(node)) && !goes(node, taken));
  const parts = [...edges, ...nodes];
  const doomed = parts.filter((part) => goes(part, taken));
  const needed = new Set(parts.filter((part) => !goes(part, taken)).flatMap((part) => part.strokes));
  // Erasing strokes takes any number of parts in one event, but would take others that share those strokes too.
  const byItem = doomed.some((part) => !part.strokes.length || part.strokes.some((id) => needed.has(id)));
  const strokes = [...new Set([...taken, ...(byItem ? [] : doomed.flatMap(strokesOf))])].filter((id) => ink.has(id));
  return [
    ...cleared.map(({ id }) => ({ type: "text", item: id, text: "" })),
    ...unstarted.map(({ id }) => ({ type: "traits", item: id, start: false })),
    ...doomed.filter((part) => byItem && !followsNode(part, taken)).map(({ id }) => ({ type: "erase", item: id })),
    ...(strokes.length + notes.length ? [{ type: "erase", strokes: [...strokes, ...notes] }] : []),
  ];
}

/** @param {Node | Edge} part @param {Set<string>} taken */
const followsNode = (part, taken) => part.kind === "edge" && (taken.has(part.source) || taken.has(part.target));

/** @param {Node | Edge} part @param {Set<string>} taken */
const goes = (part, taken) => taken.has(part.id) || followsNode(part, taken);
