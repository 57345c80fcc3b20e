/** The server's items (recognition/graphs/items.py), sorted into a graph. */

import { remembered } from "../lib/memo.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @import { Items } from "../live/items.js"
 *
 * @typedef {object} Reading
 * @property {string} id
 * @property {string[]} strokes
 * @property {string[]} text_strokes
 * @property {string} [in_type] the typeset text that its newest strokes were written beside
 * @property {string[]} alternatives
 * @property {boolean} uncertain
 * @property {string | null} hint
 * @typedef {Reading & {kind: "node", label: string, x: number, y: number, rx: number, ry: number,
 *   shape: "ellipse" | "box" | "diamond" | "dot" | "bare" | "corner", order: number, automatic: boolean,
 *   label_at?: Point | null, accepting?: boolean, start_from?: Point | null, start_strokes?: string[]}} Node
 * @typedef {Reading & {kind: "edge", source: string, target: string, directed: boolean, weight: number | null,
 *   path: Point[], weight_at: Point, text?: string | null, dashed?: boolean}} Edge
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
 * @property {boolean} automaton it has a start or an accepting state, so that every edge's label is text
 * @property {Map<string, string>} labels by node id
 * @property {Set<string>} gone ids of strokes not to be shown
 * @property {Map<string, Point[]>} moved where dragged strokes now lie
 * @property {Selection | undefined} selection
 */

/** Longer than any number in a label. */
const DIGITS = 40;
const NUMBER = /^-?\d+(\.\d+)?$/;

/** Sorts as `_label_order` in recognition/graphs/items.py does, which the exports use. */
const orderOf = remembered((/** @type {Node} */ { label, automatic }) => {
  const group = /^\d+$/.test(label) ? 0 : automatic ? label.length : 1;
  const plain = label
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();
  return `${group} ${plain}`.replace(/\d+/g, (number) => number.padStart(DIGITS, "0"));
});

const inMatrixOrder = remembered((/** @type {Node[]} */ nodes) => {
  const keyed = nodes.map((node) => ({ node, key: orderOf(node) }));
  keyed.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key) || a.node.order - b.node.order);
  return keyed.map(({ node }) => node);
});

const labelsOf = remembered((/** @type {Node[]} */ nodes) => new Map(nodes.map(({ id, label }) => [id, label])));
const goneOf = remembered((/** @type {any[]} */ items) => new Set(items.flatMap(({ strokes }) => strokes)));
const movedOf = remembered(
  (/** @type {any[]} */ items) => new Map(items.map(({ stroke, points }) => [stroke, points])),
);
/** @param {Node[]} nodes */
const isAutomaton = (nodes) => nodes.some((node) => node.accepting || node.start_from);

/** Only what comes from kinds of items that have changed is made anew. @param {Items} items @returns {Graph} */
export function readGraph(items) {
  const nodes = inMatrixOrder(items.ofKind("node"));
  return {
    nodes,
    edges: items.ofKind("edge"),
    unread: items.ofKind("unread"),
    directed: items.get("kind")?.directed ?? false,
    weighted: items.get("kind")?.weighted ?? false,
    automaton: isAutomaton(nodes),
    labels: labelsOf(nodes),
    gone: goneOf(items.ofKind("gone")),
    moved: movedOf(items.ofKind("moved")),
    selection: items.ofKind("selection")[0],
  };
}

/**
 * Some nodes and the edges between them, as a graph of its own type, as `Graph.part` has it for the algorithms.
 * @param {Graph} graph @param {string[]} ids @returns {Graph}
 */
export function partOf(graph, ids) {
  const nodes = graph.nodes.filter(({ id }) => ids.includes(id));
  const [labels, automaton] = [labelsOf(nodes), isAutomaton(nodes)];
  /** Beside an automaton, the server has every label as text. @param {Edge} edge */
  const weighed = (edge) =>
    graph.automaton && !automaton && NUMBER.test(edge.text ?? "")
      ? { ...edge, weight: Number(edge.text), text: null }
      : edge;
  const edges = graph.edges.filter(({ source, target }) => labels.has(source) && labels.has(target)).map(weighed);
  const directed = graph.directed && edges.some((edge) => edge.directed);
  const weighted = (graph.weighted || graph.automaton) && edges.some(({ weight }) => weight !== null);
  return { ...graph, nodes, labels, edges, directed, weighted, automaton };
}

/** @param {Graph} graph @param {Edge} edge */
export const isArrow = (graph, edge) => graph.directed && edge.directed;

/**
 * An edge and those parallel to it, in the order in which the server numbers them.
 * @param {Graph} graph @param {Edge} edge
 */
export function parallelTo(graph, edge) {
  const way = (/** @type {Edge} */ each) =>
    isArrow(graph, each) ? `${each.source}→${each.target}` : [each.source, each.target].sort().join();
  return graph.edges.filter((each) => way(each) === way(edge)).sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** @param {Graph} graph @param {Edge} edge */
export function edgeName(graph, edge) {
  return `${graph.labels.get(edge.source)} ${isArrow(graph, edge) ? "→" : "–"} ${graph.labels.get(edge.target)}`;
}

/** A number as it is shown, with a real minus sign. @param {number} value */
export const typeset = (value) => String(value).replace("-", "−");

/** What stands on an edge; empty if nothing does. @param {Edge} edge */
export const labelOf = ({ text, weight }) => text ?? (weight === null ? "" : typeset(weight));

/** Whether a part is an edge of a weighted graph with nothing on it. @param {Graph} graph @param {Part} part */
export const lacksWeight = (graph, part) => part.kind === "edge" && graph.weighted && !labelOf(part);

/**
 * Whether there is a label to correct on a part that is an edge, or one should be there.
 * @param {Graph} graph @param {Part} part
 */
export const takesLabel = (graph, part) =>
  part.kind === "edge" && (graph.weighted || graph.automaton || Boolean(part.text));

/** Whether the user should look at a part. @param {Graph} graph @param {Part} part */
export function doubtful(graph, part) {
  return part.kind === "unread" ? !part.note : part.uncertain || lacksWeight(graph, part);
}
