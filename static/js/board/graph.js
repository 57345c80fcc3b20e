/** The server's items (recognition/graphs/items.py), sorted into a graph. */

/**
 * @import { Point } from "../ink/geometry.js"
 *
 * @typedef {object} Reading
 * @property {string} id
 * @property {string[]} strokes
 * @property {string[]} text_strokes
 * @property {string[]} alternatives
 * @property {boolean} uncertain
 * @property {string | null} hint
 * @typedef {Reading & {kind: "node", label: string, x: number, y: number, rx: number, ry: number,
 *   shape: "ellipse" | "box" | "diamond", order: number, automatic: boolean}} Node
 * @typedef {Reading & {kind: "edge", source: string, target: string, directed: boolean, weight: number | null,
 *   path: Point[], weight_at: Point}} Edge
 * @typedef {{kind: "unread", id: string, strokes: string[], x: number, y: number, note: boolean,
 *   hint: string | null}} Unread
 * @typedef {{id: string, nodes: string[], path: Point[]}} Selection
 * @typedef {Node | Edge | Unread} Part
 *
 * @typedef {object} Graph
 * @property {Node[]} nodes in matrix order
 * @property {Edge[]} edges
 * @property {Unread[]} unread
 * @property {boolean} directed
 * @property {boolean} weighted
 * @property {Map<string, string>} labels by node id
 * @property {Set<string>} gone ids of strokes not to be shown
 * @property {Map<string, Point[]>} moved where dragged strokes now lie
 * @property {Selection | undefined} selection
 */

/** The order of Graph.from_items, which the exports use. @param {Node} a @param {Node} b */
function byLabel(a, b) {
  const [first, second] = [a.label.toLowerCase(), b.label.toLowerCase()];
  return (
    Number(/^\d+$/.test(second)) - Number(/^\d+$/.test(first)) ||
    [...a.label].length - [...b.label].length ||
    Number(first > second) - Number(first < second) ||
    a.order - b.order
  );
}

/** @param {Map<string, any>} items @returns {Graph} */
export function readGraph(items) {
  const all = [...items.values()];
  const ofKind = (/** @type {string} */ kind) => all.filter((item) => item.kind === kind);
  const nodes = ofKind("node").sort(byLabel);
  return {
    nodes,
    edges: ofKind("edge"),
    unread: ofKind("unread"),
    directed: items.get("kind")?.directed ?? false,
    weighted: items.get("kind")?.weighted ?? false,
    labels: new Map(nodes.map(({ id, label }) => [id, label])),
    gone: new Set(ofKind("gone").flatMap(({ strokes }) => strokes)),
    moved: new Map(ofKind("moved").map(({ stroke, points }) => [stroke, points])),
    selection: ofKind("selection")[0],
  };
}

/** @param {Graph} graph @param {Edge} edge */
export function edgeName({ labels, directed }, edge) {
  return `${labels.get(edge.source)} ${directed && edge.directed ? "→" : "–"} ${labels.get(edge.target)}`;
}

/** Whether the user should look at a part. @param {Graph} graph @param {Part} part */
export function doubtful(graph, part) {
  if (part.kind === "unread") return !part.note;
  return part.uncertain || (part.kind === "edge" && graph.weighted && part.weight === null);
}

/** A number as it is shown, with a real minus sign. @param {number} value */
export const typeset = (value) => String(value).replace("-", "−");
