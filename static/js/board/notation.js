/** The geometry of the user's notation: rings and boxes, dots, bare names and corners. */

import { between, boxAround, distance } from "../ink/geometry.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @import { Edge, Node } from "./graph.js"
 */

export const FIXED_RADIUS = 40;
// Lengths are in units: usual node radii.
export const LABEL_SIZE = 0.75;
const DOT_RADIUS = 0.19;
const NAME_GAP = 0.2;
/** An edge that ends farther than this from a dot or a corner ends on another edge. */
const JOINED = 1;
/** As a share of the type size. */
export const CHARACTER_WIDTH = 0.6;
/** How far a node is from its nearest neighbour, in the radii that rings would have there. */
const RADII_APART = 4.5;
const LONE_RADIUS = 30;
const OUTLINE_POINTS = 32;

/** Whether a node is a dot or a corner. @param {Node} node */
export const isPoint = ({ shape }) => shape === "dot" || shape === "corner";

/** Whether a node is a ring, a box or a diamond. @param {Node} node */
export const isOutlined = (node) => !isPoint(node) && node.shape !== "bare";

/** Whether a node's name is inside its outline, so that its size says how large the writing is. @param {Node} node */
export const holdsName = (node) => isOutlined(node) && !node.label_at;

/** @param {number[]} values */
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/** The usual node radius; for dots, bare names and corners, that of rings in their place. @param {Node[]} nodes */
export function unitOf(nodes) {
  const nearest = (/** @type {Node} */ { id, x, y }) =>
    Math.min(...nodes.map((other) => (other.id === id ? Infinity : Math.hypot(other.x - x, other.y - y))));
  const bySpacing = nodes.length < 2 || nodes.every(holdsName) ? LONE_RADIUS : median(nodes.map(nearest)) / RADII_APART;
  const radii = nodes.map((node) => {
    if (holdsName(node)) return Math.min(node.rx, node.ry);
    // The first dots of a drawing may be far apart, which must not blow their names up.
    const largest = Math.max(FIXED_RADIUS, node.label_at ? distance(node.label_at, [node.x, node.y]) : 0);
    return Math.max(Math.min(bySpacing, largest), node.ry);
  });
  return median(radii) || FIXED_RADIUS;
}

/** @param {Node} node @returns {Point[]} its rim, as a closed polyline */
export function outline({ x, y, rx, ry, shape }) {
  const sides = shape === "box" || shape === "diamond" ? 4 : OUTLINE_POINTS;
  const [start, reach] = shape === "box" ? [Math.PI / 4, Math.SQRT2] : [0, 1];
  return Array.from({ length: sides + 1 }, (_, index) => {
    const angle = start + (2 * Math.PI * index) / sides;
    return [x + reach * rx * Math.cos(angle), y + reach * ry * Math.sin(angle)];
  });
}

/** Where a line from a point to a node's centre meets its rim. @param {Node} node @param {Point} from */
export function rimTowards({ x, y, rx, ry, shape }, from) {
  if (shape === "corner") return [x, y];
  const [across, down] = [Math.abs(from[0] - x) / rx, Math.abs(from[1] - y) / ry];
  const out = shape === "box" ? Math.max(across, down) : shape === "diamond" ? across + down : Math.hypot(across, down);
  return between([x, y], from, 1 / (out || 1));
}

/** The arrow into a start state, or no points. @param {Node} node @returns {Point[]} */
export const startArrow = (node) => (node.start_from ? [node.start_from, rimTowards(node, node.start_from)] : []);

/** Where a name is typeset that has no outline round it. @param {Node} node @param {number} unit */
export function nameBox({ label, label_at, x, y }, unit) {
  const size = LABEL_SIZE * unit;
  return boxAround(label_at ?? [x, y], (size * (label.length * CHARACTER_WIDTH + 0.2)) / 2, size / 2);
}

/** The middle of the widest gap between a node's edges, its start arrow and its name. @param {Node} node @param {Edge[]} edges */
export function freeAngle({ id, x, y, label_at, start_from }, edges) {
  const ends = edges.flatMap(({ source, target, path }) => [
    ...(source === id ? path.slice(1, 2) : []),
    ...(target === id ? path.slice(-2, -1) : []),
  ]);
  const taken = [...ends, label_at, start_from].flatMap((point) => (point ? [point] : []));
  const angles = taken.map((point) => Math.atan2(point[1] - y, point[0] - x)).sort((a, b) => a - b);
  const gaps = angles.map((angle, index) => (angles[index + 1] ?? angles[0] + 2 * Math.PI) - angle);
  const widest = gaps.indexOf(Math.max(...gaps));
  return angles.length ? angles[widest] + gaps[widest] / 2 : -Math.PI / 2;
}

/**
 * The graph as it is painted: all dots are one size and have a place for their names, and edges meet dots and corners.
 * @param {Node[]} drawn @param {Edge[]} edges
 */
export function typesetGraph(drawn, edges) {
  const unit = unitOf(drawn);
  const nodes = drawn.map((node) => (isPoint(node) ? asPoint(node, edges, unit) : node));
  const points = new Map(nodes.filter(isPoint).map((node) => [node.id, node]));
  /** @param {string} id @param {Point} end @param {Point} inner the next point of the path */
  const meeting = (id, end, inner) => {
    const node = points.get(id);
    return node && distance(end, [node.x, node.y]) < JOINED * unit ? rimTowards(node, inner) : end;
  };
  const joined = edges.map((edge) => {
    const { source, target, path } = edge;
    if (!points.has(source) && !points.has(target)) return edge;
    const last = path.length - 1;
    const [first, final] = [meeting(source, path[0], path[1]), meeting(target, path[last], path[last - 1])];
    return { ...edge, path: [first, ...path.slice(1, last), final] };
  });
  return { nodes, edges: joined, unit };
}

/** @param {Node} node @param {Edge[]} edges @param {number} unit @returns {Node} */
function asPoint(node, edges, unit) {
  const point = { ...node, rx: DOT_RADIUS * unit, ry: DOT_RADIUS * unit };
  if (node.label_at) return point;
  const [angle, { right, bottom }] = [freeAngle(node, edges), nameBox(node, unit)];
  const clear = (DOT_RADIUS + NAME_GAP) * unit;
  const [across, down] = [right - node.x + clear, bottom - node.y + clear];
  return { ...point, label_at: [node.x + across * Math.cos(angle), node.y + down * Math.sin(angle)] };
}
