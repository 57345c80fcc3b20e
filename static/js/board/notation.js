/** The geometry of the user's notation: rings and boxes, dots, bare names and corners. */

import { between, boxAround, distance } from "../ink/geometry.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @import { Edge, Node } from "./graph.js"
 */

export const FIXED_RADIUS = 40;
// Lengths are in units: usual node radii.
export const LABEL_SIZE = 0.75;
/** A ring widens, up to `MOST_WIDENING` times, sooner than its name gets smaller than this. */
const SMALLEST_LABEL = 0.52;
const MOST_WIDENING = 2;
/** The least size of a name on one line, as a share of its ring's half height. */
const ONE_LINE = 0.4;
/** The width that a ring has for its name, in its radii. */
export const ROOM = 1.6;
const DOT_RADIUS = 0.19;
const NAME_GAP = 0.2;
/** An edge that ends farther than this from a dot or a corner ends on another edge. */
const JOINED = 1;
/** As a share of the type size. */
export const CHARACTER_WIDTH = 0.6;
/** How far a node is from its nearest neighbour, in the radii that rings would have there. */
const RADII_APART = 3.5;
/** The ring round a bare name would be this many times as high as the name. */
const ROUND_NAME = 1.6;
/** An unnamed ring smaller than this is a hollow dot, and its automatic name goes beside it. */
const TINY = 0.3;
const SHORTEST_START = 1.2;
const LONE_RADIUS = 30;
const OUTLINE_POINTS = 32;

/** Whether a node is a dot or a corner. @param {Node} node */
export const isPoint = ({ shape }) => shape === "dot" || shape === "corner";

/** Whether a node is a ring, a box or a diamond. @param {Node} node */
export const isOutlined = (node) => !isPoint(node) && node.shape !== "bare";

/** Whether a node's name is inside its outline, so that its size says how large the writing is. @param {Node} node */
export const holdsName = (node) => isOutlined(node) && !node.label_at;

/** @param {Node} node @param {number} unit */
const isTiny = (node, unit) => node.automatic && isOutlined(node) && Math.max(node.rx, node.ry) < TINY * unit;

/** A name that its widened ring would make too small is broken at the space nearest its middle. @param {Node} node */
export function linesOf({ label, rx, ry }) {
  if (label.length * CHARACTER_WIDTH * ONE_LINE * ry <= ROOM * rx) return [label];
  const middle = (label.length - 1) / 2;
  const spaces = Array.from(label.matchAll(/ /g), ({ index }) => index);
  const [at] = spaces.sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle));
  return at === undefined ? [label] : [label.slice(0, at), label.slice(at + 1)];
}

/** @param {number[]} values */
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

/** The usual node radius; for dots, bare names and corners, that of rings in their place. @param {Node[]} nodes */
export function unitOf(nodes) {
  const nearest = (/** @type {Node} */ { id, x, y }) =>
    Math.min(...nodes.map((other) => (other.id === id ? Infinity : Math.hypot(other.x - x, other.y - y))));
  const plain = nodes.every((node) => holdsName(node) && !isTiny(node, FIXED_RADIUS));
  const bySpacing = nodes.length < 2 || plain ? LONE_RADIUS : median(nodes.map(nearest)) / RADII_APART;
  const radii = nodes.map((node) => {
    // The first dots of a drawing may be far apart, which must not blow their names up.
    const largest = Math.max(FIXED_RADIUS, node.label_at ? distance(node.label_at, [node.x, node.y]) : 0);
    const room = Math.min(bySpacing, largest);
    if (holdsName(node) && !isTiny(node, room)) return Math.min(node.rx, node.ry);
    return Math.max(room, node.ry * (node.shape === "bare" ? ROUND_NAME : 1));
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

/** How far out a point lies: 0 at a node's centre and 1 on its rim. @param {Node} node @param {Point} point */
function outness({ x, y, rx, ry, shape }, point) {
  const [across, down] = [Math.abs(point[0] - x) / rx, Math.abs(point[1] - y) / ry];
  return shape === "box" ? Math.max(across, down) : shape === "diamond" ? across + down : Math.hypot(across, down);
}

/** Where a line from a point to a node's centre meets its rim. @param {Node} node @param {Point} from */
export function rimTowards(node, from) {
  return between([node.x, node.y], from, node.shape === "corner" ? 0 : 1 / (outness(node, from) || 1));
}

/** The arrow into a start state, or no points. @param {Node} node @returns {Point[]} */
export const startArrow = (node) => (node.start_from ? [node.start_from, rimTowards(node, node.start_from)] : []);

/** Where a name is typeset that has no outline round it. @param {Node} node @param {number} unit */
export function nameBox({ label, label_at, x, y }, unit) {
  const size = LABEL_SIZE * unit;
  return boxAround(label_at ?? [x, y], (size * (label.length * CHARACTER_WIDTH + 0.2)) / 2, size / 2);
}

/**
 * The middle of the widest gap between a node's edges, its start arrow and its name.
 * @param {Node} node @param {Edge[]} edges
 */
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
 * The graph as it is painted. All dots are one size, every name has room, and edges still meet their nodes.
 * @param {Node[]} drawn @param {Edge[]} edges
 */
export function typesetGraph(drawn, edges) {
  const unit = unitOf(drawn);
  const nodes = drawn.map((node) => withName(withStart(resized(node, unit), unit), edges, unit));
  const changed = new Map(nodes.filter((node, index) => node !== drawn[index]).map((node) => [node.id, node]));
  const joined = edges.map((edge) => {
    const [source, target] = [changed.get(edge.source), changed.get(edge.target)];
    let { path } = edge;
    if (source) path = leaving(source, path, unit);
    if (target) path = leaving(target, [...path].reverse(), unit).reverse();
    return path === edge.path ? edge : { ...edge, path };
  });
  return { nodes, edges: joined, unit };
}

/** @param {Node} node @param {number} unit @returns {Node} */
function resized(node, unit) {
  if (isPoint(node)) return { ...node, rx: DOT_RADIUS * unit, ry: DOT_RADIUS * unit };
  if (node.shape === "bare") {
    const { left, right, top, bottom } = nameBox(node, unit);
    return { ...node, rx: (right - left) / 2 + NAME_GAP * unit, ry: (bottom - top) / 2 + NAME_GAP * unit };
  }
  const needed = (node.label.length * CHARACTER_WIDTH * SMALLEST_LABEL * Math.min(unit, node.ry)) / ROOM;
  return node.label_at || node.automatic || needed <= node.rx ? node : { ...node, rx: Math.min(needed, MOST_WIDENING * node.rx) };
}

/** Leaves a start arrow room for a shaft. @param {Node} node @param {number} unit @returns {Node} */
function withStart(node, unit) {
  const [tail, tip] = startArrow(node);
  if (!tail || distance(tail, tip) >= SHORTEST_START * unit) return node;
  const centre = [node.x, node.y];
  const length = distance(centre, tip) + SHORTEST_START * unit;
  return { ...node, start_from: between(centre, tail, length / (distance(centre, tail) || 1)) };
}

/**
 * Puts a name that is outside clear of its node, on the side where it was written.
 * @param {Node} node @param {Edge[]} edges @param {number} unit @returns {Node}
 */
function withName(node, edges, unit) {
  if (!node.label_at && !isPoint(node) && !isTiny(node, unit)) return node;
  const { x, y, label_at } = node;
  const angle = label_at ? Math.atan2(label_at[1] - y, label_at[0] - x) : freeAngle(node, edges);
  const { left, right, top, bottom } = nameBox(node, unit);
  const clear = { ...node, rx: node.rx + (right - left) / 2, ry: node.ry + (bottom - top) / 2 + (NAME_GAP * unit) / 2 };
  const nearest = rimTowards({ ...clear, shape: "box" }, [x + Math.cos(angle), y + Math.sin(angle)]);
  return { ...node, label_at: label_at && distance(label_at, [x, y]) > distance(nearest, [x, y]) ? label_at : nearest };
}

/**
 * A path that starts at a node, made to start on its rim.
 * @param {Node} node @param {Point[]} path @param {number} unit
 */
function leaving(node, path, unit) {
  const meets = isPoint(node) ? distance(path[0], [node.x, node.y]) < JOINED * unit : outness(node, path[0]) < 1;
  const outside = path.findIndex((point, index) => index > 0 && outness(node, point) > 1);
  return meets && outside > 0 ? [rimTowards(node, path[outside]), ...path.slice(outside)] : path;
}
