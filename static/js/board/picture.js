/** What is on the canvas and where: the graph with the options, unanswered events and a drag applied to it. */

import { between, boxAround, boxOf, distance, lengthsAlong, shifted } from "../ink/geometry.js";

/**
 * @import { Box, Point } from "../ink/geometry.js"
 * @import { Board } from "./board.js"
 * @import { Edge, Node, Part, Selection, Unread } from "./graph.js"
 *
 * @typedef {{id: string, points: Point[], owner: Part | undefined, text: boolean, raw: boolean}} Ink
 *   `text`: it is its owner's label or weight. `raw`: it is shown as it was drawn.
 * @typedef {object} Picture
 * @property {Node[]} nodes
 * @property {Edge[]} edges
 * @property {Unread[]} unread
 * @property {Map<string, Ink>} ink every stroke that is still on the board
 * @property {Set<string>} handwritten ids of the nodes and edges whose text is shown as ink
 * @property {Selection | undefined} selection
 * @property {number} unit the usual node radius, which sizes lines and type
 */

const FIXED_RADIUS = 40;
const OUTLINE_POINTS = 32;
const STILL = [0, 0];
/** Type sizes, in units. */
export const WEIGHT_SIZE = 0.6;
export const LABEL_SIZE = 0.75;
const CHARACTER_WIDTH = 0.6;

/** @param {Node} node @returns {Point[]} its rim, as a closed polyline */
export function outline({ x, y, rx, ry, shape }) {
  const sides = shape === "ellipse" ? OUTLINE_POINTS : 4;
  const [start, reach] = shape === "box" ? [Math.PI / 4, Math.SQRT2] : [0, 1];
  return Array.from({ length: sides + 1 }, (_, index) => {
    const angle = start + (2 * Math.PI * index) / sides;
    return [x + reach * rx * Math.cos(angle), y + reach * ry * Math.sin(angle)];
  });
}

/** @param {Edge} edge @param {number} unit */
export function weightBox({ weight, weight_at }, unit) {
  const size = WEIGHT_SIZE * unit;
  return boxAround(weight_at, (size * (String(weight ?? "?").length * CHARACTER_WIDTH + 0.5)) / 2, size * 0.6);
}

/** @param {Picture} picture @param {string[]} strokes */
export const pointsOf = (picture, strokes) => strokes.flatMap((id) => picture.ink.get(id)?.points ?? []);

/** Where a part is; for an edge, where its weight is. @param {Picture} picture @param {Part} part @returns {Box} */
export function anchorOf(picture, part) {
  if (part.kind === "node") return boxAround([part.x, part.y], part.rx, part.ry);
  if (part.kind === "edge") return weightBox(part, picture.unit);
  return boxOf(pointsOf(picture, part.strokes));
}

/** All of a part; for an edge, its line, its weight and its two nodes. @param {Picture} picture @param {Part} part */
export function spanOf(picture, part) {
  const box = anchorOf(picture, part);
  if (part.kind !== "edge") return box;
  const ends = picture.nodes.filter(({ id }) => id === part.source || id === part.target);
  return boxOf([[box.left, box.top], [box.right, box.bottom], ...part.path, ...ends.flatMap(outline)]);
}

/** @param {Picture} picture @returns {Box | null} */
export function extentOf({ nodes, ink }) {
  const points = [...nodes.flatMap(outline), ...[...ink.values()].flatMap((stroke) => stroke.points)];
  return points.length ? boxOf(points) : null;
}

/** Bends a line so that its ends move by these offsets. @param {Point[]} line @param {Point} first @param {Point} last */
function stretched(line, first, last) {
  const lengths = lengthsAlong(line);
  const total = lengths[lengths.length - 1] || 1;
  return line.map((point, index) => shifted([point], between(first, last, lengths[index] / total))[0]);
}

/** How far the end of an edge must move to reach a node's fixed-size rim. @param {Point} end @param {Node} node */
function toFixedRim(end, { x, y }) {
  const [rimX, rimY] = between([x, y], end, FIXED_RADIUS / (distance([x, y], end) || 1));
  return [rimX - end[0], rimY - end[1]];
}

/** How far each node is from where the server last put it. @param {Board} board */
function offsetsOf({ sketch, drag }) {
  /** @type {Map<string, Point>} */
  const offsets = new Map();
  const moves = sketch.outbox.events.filter((event) => event.type === "move" && sketch.history.active.includes(event));
  for (const { nodes, dx, dy } of drag ? [...moves, drag] : moves) {
    for (const id of nodes) offsets.set(id, shifted([offsets.get(id) ?? STILL], [dx, dy])[0]);
  }
  return (/** @type {string} */ id) => offsets.get(id) ?? STILL;
}

/** The points of each stroke that is neither undone nor gone. @param {Board} board @returns {Map<string, Point[]>} */
function strokesOf({ sketch, graph, erasing }) {
  const unanswered = new Set(sketch.outbox.events);
  const strokes = new Map();
  for (const event of sketch.history.active) {
    if (event.type === "stroke" && !graph.gone.has(event.id) && !erasing.has(event.id)) {
      const moved = graph.moved.get(event.id)?.map(([x, y], index) => [x, y, ...event.points[index].slice(2)]);
      strokes.set(event.id, moved ?? event.points);
    } else if (event.type === "place") {
      // A ready-made graph's strokes have no events of their own.
      for (const [id, points] of graph.moved) {
        if (id.startsWith(`${event.id}-`) && !graph.gone.has(id) && !erasing.has(id)) strokes.set(id, points);
      }
    } else if (event.type === "erase" && unanswered.has(event)) {
      for (const id of event.strokes) strokes.delete(id);
    }
  }
  return strokes;
}

/** @param {Board} board @returns {Picture} */
export function compose(board) {
  const { graph, showInk, fresh } = board;
  const fixed = board.options.nodeSize === "fixed" && !showInk;
  const strokes = strokesOf(board);
  const offsetOf = offsetsOf(board);
  const present = (/** @type {Part} */ part) => part.strokes.some((id) => strokes.has(id));

  /** @type {Map<string, Node>} */
  const nodes = new Map();
  for (const node of graph.nodes.filter(present)) {
    const [[x, y]] = shifted([[node.x, node.y]], offsetOf(node.id));
    nodes.set(node.id, { ...node, x, y, ...(fixed && { rx: FIXED_RADIUS, ry: FIXED_RADIUS, shape: "ellipse" }) });
  }

  const edges = graph.edges.filter(present).flatMap((edge) => {
    const [source, target] = [nodes.get(edge.source), nodes.get(edge.target)];
    if (!source || !target) return [];
    const [first, last] = [offsetOf(source.id), offsetOf(target.id)];
    let path = first === STILL && last === STILL ? edge.path : stretched(edge.path, first, last);
    if (fixed) path = stretched(path, toFixedRim(path[0], source), toFixedRim(path[path.length - 1], target));
    const weight = board.erasing.has(edge.id) ? null : edge.weight;
    return [{ ...edge, path, weight, weight_at: shifted([edge.weight_at], between(first, last, 0.5))[0] }];
  });

  /** @type {Map<string, Ink>} */
  const ink = new Map();
  for (const [id, points] of strokes) ink.set(id, { id, points, owner: undefined, text: false, raw: true });
  /** @param {Part} owner @param {string[]} ids @param {Point} offset @param {boolean} text @param {boolean} raw */
  const claim = (owner, ids, offset, text, raw) => {
    for (const id of ids) {
      const points = strokes.get(id);
      if (points) ink.set(id, { id, points: shifted(points, offset), owner, text, raw });
    }
  };
  const handwritten = new Set();
  for (const part of [...nodes.values(), ...edges]) {
    const offset =
      part.kind === "node" ? offsetOf(part.id) : between(offsetOf(part.source), offsetOf(part.target), 0.5);
    if (part.text_strokes.some((id) => showInk || fresh.isWet(id))) handwritten.add(part.id);
    claim(part, part.strokes, offset, false, showInk);
    claim(part, part.text_strokes, offset, true, handwritten.has(part.id));
  }
  const unread = graph.unread.filter(present);
  for (const part of unread) claim(part, part.strokes, STILL, false, true);

  const chosen = graph.selection === board.dismissed ? undefined : graph.selection;
  const selection = chosen && { ...chosen, path: shifted(chosen.path, offsetOf(chosen.nodes[0])) };
  const shown = [...nodes.values()];
  return { nodes: shown, edges, unread, ink, handwritten, selection, unit: unitOf(shown) };
}

/** The usual node radius. @param {Node[]} nodes */
export function unitOf(nodes) {
  const radii = nodes.map(({ rx, ry }) => Math.min(rx, ry)).sort((a, b) => a - b);
  return radii[radii.length >> 1] || FIXED_RADIUS;
}
