/** What is on the canvas and where: the graph with the options, unanswered events and a drag applied to it. */

import { between, boundsOf, boxAround, boxOf, cornersOf, distance, grown } from "../ink/geometry.js";
import { lengthsAlong, shifted, unionOf } from "../ink/geometry.js";
import { remembered } from "../lib/memo.js";
import { folding } from "../live/history.js";
import { labelOf } from "./graph.js";
import { CHARACTER_WIDTH, FIXED_RADIUS, holdsName, isOutlined, nameBox, outline, typesetGraph } from "./notation.js";
import { boxOfNote, notesOf } from "./notes/notes.js";
import { ringOf } from "./selecting/ring.js";

/**
 * @import { Box, Point } from "../ink/geometry.js"
 * @import { Board } from "./board.js"
 * @import { Edge, Node, Part, Selection, Unread } from "./graph.js"
 * @import { Move, Note } from "./notes/notes.js"
 *
 * @typedef {Record<"nodes" | "edges" | "strokes" | "notes", string[]> & {path: Point[], ring?: Selection}} Chosen
 *   The ids of what is selected, and the line round it. `strokes` are unread ink. `ring` is the graph pen's ring, if
 *   that made it, as it was before any drag.
 * @typedef {{id: string, points: Point[], owner: Part | undefined, text: boolean, raw: boolean}} Ink
 *   A stroke of several parts has one of them as its `owner`. `text`: it is its owner's label or weight.
 *   `raw`: it is shown as it was drawn.
 * @typedef {object} Picture
 * @property {Node[]} nodes
 * @property {Edge[]} edges
 * @property {Unread[]} unread
 * @property {Map<string, Ink>} ink every stroke that is still on the board
 * @property {Set<string>} handwritten ids of the nodes and edges whose text is shown as ink
 * @property {Note[]} notes
 * @property {Map<string, string | undefined>} colours by the ids of nodes and edges
 * @property {Chosen | undefined} selection
 * @property {number} unit the usual node radius, which sizes lines and type
 */

const STILL = [0, 0];
/** A type size, in units. */
export const WEIGHT_SIZE = 0.6;
/** Round what the lasso took, in units. */
const SELECTION_MARGIN = 0.4;

/**
 * Names an edge's label among what the eraser has touched. It may have been typed, and have no ink.
 * @param {Edge} edge
 */
export const labelKey = ({ id }) => `${id} label`;
/** Names a start arrow likewise. @param {Node} node */
export const startKey = ({ id }) => `${id} start`;

/** Every stroke of a part. @param {Part} part */
export function strokesOf(part) {
  if (part.kind === "unread") return part.strokes;
  return [...part.strokes, ...part.text_strokes, ...((part.kind === "node" && part.start_strokes) || [])];
}

/** @param {Edge} edge @param {number} unit */
export function weightBox(edge, unit) {
  const size = WEIGHT_SIZE * unit;
  return boxAround(edge.weight_at, (size * ((labelOf(edge).length || 1) * CHARACTER_WIDTH + 0.5)) / 2, size * 0.6);
}

/** Points that span a node with its name and its start arrow. @param {Node} node @param {number} unit */
export function reachOf(node, unit) {
  const name = holdsName(node) ? [] : cornersOf(nameBox(node, unit));
  return [...outline(node), ...name, ...(node.start_from ? [node.start_from] : [])];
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
  if (part.kind === "node") return boxOf(reachOf(part, picture.unit));
  const box = anchorOf(picture, part);
  if (part.kind === "unread") return box;
  const ends = picture.nodes.filter(({ id }) => id === part.source || id === part.target);
  return boxOf([...cornersOf(box), ...part.path, ...ends.flatMap(outline)]);
}

/** The boxes of all that is on the page. @param {Picture} picture @returns {Box[]} */
export function boxesOf({ nodes, edges, ink, notes, unit }) {
  return [
    ...nodes.map((node) => boxOf(reachOf(node, unit))),
    ...edges.map(({ path }) => boundsOf(path)),
    // A run may label a loop, and that label lies outside all else.
    ...edges.filter((edge) => labelOf(edge) || edge.source === edge.target).map((edge) => weightBox(edge, unit)),
    ...Array.from(ink.values(), ({ points }) => boundsOf(points)),
    ...notes.map(boxOfNote),
  ];
}

/** @param {Picture} picture */
export const isBlank = ({ ink, notes }) => ink.size + notes.length === 0;

/** @param {Picture} picture @returns {Box | null} */
export function extentOf(picture) {
  const boxes = boxesOf(picture);
  return boxes.length ? unionOf(boxes) : null;
}

/**
 * Bends a line so that its ends move by these offsets.
 * @param {Point[]} line @param {Point} first @param {Point} last
 */
function stretched(line, first, last) {
  const lengths = lengthsAlong(line);
  const total = lengths[lengths.length - 1] || 1;
  return line.map((point, index) => shifted([point], between(first, last, lengths[index] / total))[0]);
}

/** How far the end of an edge must move to reach a node's fixed-size rim. @param {Point} end @param {Node} node */
function toFixedRim(end, node) {
  if (!holdsName(node)) return STILL;
  const { x, y } = node;
  const [rimX, rimY] = between([x, y], end, FIXED_RADIUS / (distance([x, y], end) || 1));
  return [rimX - end[0], rimY - end[1]];
}

/** The events of one type that are in force but not yet read. @param {Board} board @param {string} type */
function unanswered({ sketch }, type) {
  return sketch.outbox.events.filter((event) => event.type === type && sketch.history.inForce(event));
}

/** How far each node and each unread stroke is from where the server last put it. @param {Board} board */
function offsetsOf(board) {
  const { drag } = board;
  /** @type {Map<string, Point>} */
  const offsets = new Map();
  const moves = /** @type {Move[]} */ (/** @type {unknown} */ (unanswered(board, "move")));
  for (const { nodes, strokes = [], dx, dy } of drag ? [...moves, drag] : moves) {
    for (const id of [...nodes, ...strokes]) offsets.set(id, shifted([offsets.get(id) ?? STILL], [dx, dy])[0]);
  }
  return (/** @type {string} */ id) => offsets.get(id) ?? STILL;
}

/** The points of the strokes in force as they were drawn, and the ids of the events that placed graphs. */
const drawnIn = folding(
  () => ({ drawn: /** @type {Map<string, Point[]>} */ (new Map()), placed: new Set() }),
  ({ drawn, placed }, { type, id, points }) => {
    if (type === "stroke") drawn.set(id, points);
    else if (type === "place") placed.add(id);
  },
);

/** Where a dragged stroke now lies, with the pressures that it was drawn with. */
const withPressures = remembered((/** @type {Point[]} */ moved) =>
  remembered((/** @type {Point[]} */ drawn) => moved.map(([x, y], index) => [x, y, ...drawn[index].slice(2)])),
);

/** The points of each stroke that is neither undone nor gone. @param {Board} board @returns {Map<string, Point[]>} */
function inkOf(board) {
  const { sketch, graph, erasing } = board;
  const { drawn, placed } = drawnIn(sketch.history);
  const strokes = new Map(drawn);
  for (const [id, moved] of graph.moved) {
    const points = drawn.get(id);
    if (points) strokes.set(id, withPressures(moved)(points));
    // A ready-made graph's strokes have no events of their own.
    else if (placed.has(id.slice(0, id.lastIndexOf("-")))) strokes.set(id, moved);
  }
  const unsaved = unanswered(board, "erase").flatMap((event) => event.strokes ?? []);
  for (const ids of [graph.gone, erasing, unsaved]) for (const id of ids) strokes.delete(id);
  return strokes;
}

/** What is under the eraser, and the parts whose deletion the server has yet to answer. @param {Board} board */
function erasedOf(board) {
  return new Set([...board.erasing, ...unanswered(board, "erase").flatMap(({ item }) => item ?? [])]);
}

/**
 * What was typed for each part, where the server has yet to answer.
 * @param {Board} board @returns {Map<string, string>}
 */
function typedOf(board) {
  return new Map(unanswered(board, "text").map(({ item, text }) => [item, text]));
}

/**
 * A node where it is now shown.
 * @param {Node} node @param {Point} offset @param {boolean} fixed its size @returns {Node}
 */
function placedNode(node, offset, fixed) {
  const resized = fixed && holdsName(node);
  if (offset === STILL && !resized) return node;
  const move = (/** @type {Point} */ point) => shifted([point], offset)[0];
  const [x, y] = move([node.x, node.y]);
  let tail = node.start_from && move(node.start_from);
  if (tail && resized) tail = between([x, y], tail, 1 + (FIXED_RADIUS - node.rx) / (distance([x, y], tail) || 1));
  const placed = { ...node, x, y, label_at: node.label_at && move(node.label_at), start_from: tail };
  return resized ? { ...placed, rx: FIXED_RADIUS, ry: FIXED_RADIUS, shape: "ellipse" } : placed;
}

/** A node or an edge that is shown as the server has it stays the same object. @param {Board} board @returns {Picture} */
export function compose(board) {
  const { graph, showInk, fresh } = board;
  const fixed = board.options.nodeSize === "fixed" && !showInk;
  const [strokes, erased, typed, offsetOf] = [inkOf(board), erasedOf(board), typedOf(board), offsetsOf(board)];
  const present = (/** @type {Part} */ part) =>
    !erased.has(part.id) && (!part.strokes.length || part.strokes.some((id) => strokes.has(id)));

  /** @type {Map<string, Node>} */
  const nodes = new Map();
  for (const node of graph.nodes.filter(present)) {
    const renamed = typed.get(node.id) && { label: typed.get(node.id) ?? "", automatic: false };
    const unstarted = erased.has(startKey(node)) && { start_from: null };
    const edited = renamed || unstarted ? { ...node, ...renamed, ...unstarted } : node;
    nodes.set(node.id, placedNode(edited, offsetOf(node.id), fixed));
  }

  const edges = graph.edges.filter(present).flatMap((edge) => {
    const [source, target] = [nodes.get(edge.source), nodes.get(edge.target)];
    if (!source || !target) return [];
    const [first, last] = [offsetOf(source.id), offsetOf(target.id)];
    let path = first === STILL && last === STILL ? edge.path : stretched(edge.path, first, last);
    if (fixed) path = stretched(path, toFixedRim(path[0], source), toFixedRim(path[path.length - 1], target));
    const text = erased.has(labelKey(edge)) ? "" : typed.get(edge.id);
    const relabelled = text !== undefined && { weight: null, text: text || null };
    if (path === edge.path && !relabelled) return [edge];
    return [{ ...edge, ...relabelled, path, weight_at: shifted([edge.weight_at], between(first, last, 0.5))[0] }];
  });
  const clean = typesetGraph([...nodes.values()], edges);

  /** @type {Map<string, Ink>} */
  const ink = new Map();
  /** The strokes of what is erased go, except those that another part claims below. */
  const doomed = new Set();
  for (const part of erased.size ? [...graph.nodes, ...graph.edges] : []) {
    const ids = part.kind === "edge" ? [part.id, part.source, part.target] : [part.id];
    if (ids.some((id) => erased.has(id))) for (const id of strokesOf(part)) doomed.add(id);
  }
  /** @param {Part} owner @param {string[]} ids @param {Point} offset @param {boolean} text @param {boolean} raw */
  const claim = (owner, ids, offset, text, raw) => {
    for (const id of ids) {
      const points = strokes.get(id);
      if (points) ink.set(id, { id, points: shifted(points, offset), owner, text, raw });
    }
  };
  const handwritten = new Set();
  for (const part of [...clean.nodes, ...clean.edges]) {
    const offset =
      part.kind === "node" ? offsetOf(part.id) : between(offsetOf(part.source), offsetOf(part.target), 0.5);
    const onlyName = part.kind === "node" && part.shape !== "dot" && !isOutlined(part) && !part.automatic;
    const writing = onlyName ? [...part.strokes, ...part.text_strokes] : part.text_strokes;
    if (writing.some((id) => showInk || fresh.isWet(id))) handwritten.add(part.id);
    claim(part, strokesOf(part), offset, false, showInk);
    claim(part, writing, offset, true, handwritten.has(part.id));
    // Older ink stays behind the type that is being added to.
    const dry = part.in_type && !showInk ? writing.filter((id) => !fresh.isWet(id)) : [];
    claim(part, dry, offset, true, false);
  }
  const unread = graph.unread.filter(present);
  for (const part of unread) claim(part, part.strokes, offsetOf(part.strokes[0]), false, true);
  strokes.forEach((points, id) => {
    if (!ink.has(id) && !doomed.has(id)) ink.set(id, { id, points, owner: undefined, text: false, raw: true });
  });

  const ring = ringOf(board, clean.nodes, offsetOf);
  if (ring) ink.delete(ring.id);
  /** @type {Picture} */
  const picture = { ...clean, ...notesOf(board), unread, ink, handwritten, selection: undefined };
  const lassoed = board.followedPart.length ? new Set(board.followedPart) : board.lassoed;
  if (lassoed) return { ...picture, selection: lassoedIn(picture, lassoed) };
  if (!ring || ring === board.dismissed) return picture;
  const path = shifted(ring.path, offsetOf(ring.nodes[0]));
  return { ...picture, selection: { nodes: ring.nodes, edges: [], strokes: [], notes: [], path, ring } };
}

/** Those of some ids that are on the page, in a frame. @param {Picture} picture @param {Set<string>} ids @returns {Chosen | undefined} */
function lassoedIn(picture, ids) {
  const taken = (/** @type {{id: string}} */ { id }) => ids.has(id);
  const [nodes, notes] = [picture.nodes.filter(taken), picture.notes.filter(taken)];
  const edges = picture.edges.filter((edge) => taken(edge) || (ids.has(edge.source) && ids.has(edge.target)));
  const loose = [...picture.ink.values()].filter((stroke) => taken(stroke) && stroke.owner?.kind === "unread");
  const extent = extentOf({
    ...picture,
    nodes,
    edges,
    notes,
    ink: new Map(loose.map((stroke) => [stroke.id, stroke])),
  });
  if (!extent) return undefined;
  const { left, top, right, bottom } = grown(extent, SELECTION_MARGIN * picture.unit);
  const idsOf = (/** @type {{id: string}[]} */ things) => things.map(({ id }) => id);
  const path = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
  return { nodes: idsOf(nodes), edges: idsOf(edges), strokes: idsOf(loose), notes: idsOf(notes), path };
}
