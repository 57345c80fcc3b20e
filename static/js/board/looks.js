/** How each thing on the board looks, and where it lies. Whatever decides its paint must be in its mark's `look`. */

import { boundsOf, boxAround, boxOf, grown, unionOf } from "../ink/geometry.js";
import { colour } from "../lib/palette.js";
import { LINE } from "./brush.js";
import { doubtful, labelOf } from "./graph.js";
import { LABEL_SIZE, isPoint } from "./notation.js";
import { markOfNote } from "./notes/paint.js";
import { tintOf } from "./notes/pens.js";
import { WEIGHT_SIZE, anchorOf } from "./picture.js";
import { shownAs } from "./run-edges.js";

/**
 * @import { Box, Point } from "../ink/geometry.js"
 * @import { Mark } from "../ink/layered.js"
 * @import { Board } from "./board.js"
 * @import { Style } from "./brush.js"
 * @import { Edge, Node, Part } from "./graph.js"
 * @import { State } from "../run/frames.js"
 * @typedef {Pick<Board, "picture" | "graph" | "frame" | "showInk" | "blamed" | "editing" | "highlighted"
 *   | "isWet"> & {surface?: Board["surface"], options: {nodeFill: boolean}, drag?: Board["drag"]}} Scene
 *   What painting needs of a board.
 */

const [INK, PAPER, FAINT] = ["ink", "paper", "faint"].map(colour);
const [BLUE, BLUE_WASH, SKY] = ["accent", "accent-wash", "sky"].map(colour);
const [AMBER, AMBER_WASH, AMBER_INK] = ["doubt", "doubt-wash", "doubt-ink"].map(colour);
const [GREEN, GREEN_WASH, RED_WASH] = ["good", "good-wash", "danger-wash"].map(colour);
const COMPONENT_FILLS = [0, 1, 2, 3, 4, 5].map((index) => colour(`component-${index}`));

// Lengths are in units: usual node radii.
export const TAG_SIZE = 0.5;
/** Ink this near a node's centre, in its radii, pushes the label outside. */
const CENTRE = 0.6;
/** How far a part's halo, head and badge may reach beyond it. */
const FRINGE = 0.9;
/** The width of a coloured node's rim, in line widths. */
const COLOURED_RIM = 1.5;
const GROW_MS = 350;
/** A worker has no media queries, and paints nothing that moves. */
const CALM = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");

/** @type {Record<State, Style>} */
export const STYLES = {
  idle: { line: INK, width: 1 },
  current: { line: AMBER, width: 2.6, fill: AMBER_WASH },
  tentative: { line: BLUE, width: 1.6, dash: [3, 3.5], fill: BLUE_WASH },
  settled: { line: BLUE, width: 2.4, fill: BLUE, text: PAPER },
  rejected: { line: FAINT, width: 1, dash: [0.1, 2.6] },
  path: { line: GREEN, width: 3, fill: GREEN, text: PAPER },
};

/** Each stroke's latest mark. @type {WeakMap<Point[], Mark & {points: Point[], colour: string, selected: boolean}>} */
const inkMarks = new WeakMap();

export class Looks {
  /** @param {Scene} board */
  constructor(board) {
    const { picture, graph, frame } = board;
    const { selection } = picture;
    this.board = board;
    this.picture = picture;
    this.unit = picture.unit;
    this.selected = new Set(
      selection && [...selection.nodes, ...selection.edges, ...selection.strokes, ...selection.notes],
    );
    this.manner = [this.unit, board.showInk, board.options.nodeFill && !frame, graph.weighted];
    this.ring = selection
      ? [{ key: "selection", box: grown(boxOf(selection.path), LINE * this.unit), look: selection.path }]
      : [];
    this.nodes = picture.nodes.map((node) => this.nodeMark(node));
    this.edges = picture.edges.map((edge) => this.edgeMark(edge));
    this.unread = picture.unread.flatMap((part) => this.unreadMark(part));
    this.ink = [...picture.ink.values()].filter(({ raw }) => raw).map((stroke) => this.inkMark(stroke));
    this.notes = picture.notes.map((note) => markOfNote(note, this.selected.has(note.id)));
  }

  /** @template {Part} P @param {P} part @param {Box[]} boxes @param {unknown[]} details */
  partMark(part, boxes, details) {
    const [halo, doubt] = [this.haloOf(part), this.doubts(part)];
    const look = [part, halo, doubt, this.picture.handwritten.has(part.id), this.manner, details];
    return { key: part.id, box: grown(unionOf(boxes), FRINGE * this.unit), look, part, halo, doubt };
  }

  /** @param {Node} node */
  nodeMark(node) {
    const { x, y, rx, ry, label_at, start_from } = node;
    const [tag, crowded] = [this.board.frame?.tags[node.id] ?? "", this.isCrowded(node)];
    // Type may be wider than its nominal box. A tag, or a name that ink has pushed out, stands on any side.
    const aside =
      tag || crowded ? TAG_SIZE * this.unit * (Math.max(tag.length, crowded ? node.label.length : 0) + 1) : 0;
    const name = boxAround(label_at ?? [x, y], (LABEL_SIZE * this.unit * node.label.length) / 2, 0);
    const boxes = [boxAround([x, y], rx + aside, ry + aside), boxAround(start_from ?? [x, y], 0, 0), name];
    return this.partMark(node, boxes, [this.styleOf(node), tag, crowded]);
  }

  /** An edge that the step has just reached grows out of the current node. @param {Edge} edge */
  edgeMark(edge) {
    const { graph, frame, surface } = this.board;
    const lines = shownAs(edge, graph, frame, this.unit).map((shown) => {
      const grows = frame?.changed.has(shown.edge.id) && !CALM.matches && ["current", "path"].includes(shown.state);
      return { ...shown, reached: frame && grows ? Math.min(1, (performance.now() - frame.since) / GROW_MS) : 1 };
    });
    if (lines.some(({ reached }) => reached < 1)) surface?.invalidate();
    const boxes = [edge, ...lines.map((shown) => shown.edge)].flatMap((each) => [
      boundsOf(each.path),
      boxAround(each.weight_at, (WEIGHT_SIZE * this.unit * labelOf(each).length) / 2, 0),
    ]);
    return { ...this.partMark(edge, boxes, [lines, this.picture.colours.get(edge.id), this.highlights(edge)]), lines };
  }

  /** Its ink has marks of its own. @param {import("./graph.js").Unread} part */
  unreadMark(part) {
    if (!this.haloOf(part) && !this.doubts(part)) return [];
    const box = anchorOf(this.picture, part);
    return [this.partMark(part, [box], [box])];
  }

  /** @param {import("./picture.js").Ink} stroke */
  inkMark({ id, points, owner, text }) {
    const onFill = text && owner?.kind === "node" && !owner.label_at && this.styleOf(owner).text;
    const colour = onFill || (owner?.kind === "unread" && this.doubts(owner) ? AMBER_INK : INK);
    const [selected, last] = [this.selected.has(id), inkMarks.get(points)];
    if (last?.colour === colour && last.selected === selected) return last;
    const mark = { key: id, box: boundsOf(points), look: [points, colour, selected], points, colour, selected };
    inkMarks.set(points, mark);
    return mark;
  }

  /** @param {Part} part */
  doubts(part) {
    return doubtful(this.board.graph, part) && !this.board.isWet(part);
  }

  /** @param {Part} part */
  haloOf(part) {
    if (part.id === this.board.blamed) return RED_WASH;
    if (this.highlights(part) || this.selected.has(part.id)) return SKY;
    return this.stateOf(part) === "path" ? GREEN_WASH : undefined;
  }

  /** Whether unread ink lies where a node's name would be. @param {Node} node */
  isCrowded({ x, y, rx, ry }) {
    return this.picture.unread.some(
      (ink) => Math.abs(ink.x - x) < rx && Math.hypot((ink.x - x) / rx, (ink.y - y) / ry) < CENTRE,
    );
  }

  /** @param {Part} part */
  highlights({ id }) {
    return id === this.board.editing || this.board.highlighted.includes(id);
  }

  /** @param {Part} part @returns {State} */
  stateOf({ kind, id }) {
    return (kind === "node" ? this.board.frame?.nodes[id] : this.board.frame?.edges[id]) ?? "idle";
  }

  /** A run's colours come before the user's. @param {Node} node @returns {Style} */
  styleOf(node) {
    const style = STYLES[this.stateOf(node)];
    const tint = this.board.frame?.tints.get(node.id);
    const colour = style === STYLES.idle && tint === undefined && this.picture.colours.get(node.id);
    if (colour) return { line: colour, width: COLOURED_RIM, fill: isPoint(node) ? colour : tintOf(colour) };
    if (tint === undefined) return style;
    return { ...style, dash: [], fill: COMPONENT_FILLS[tint % COMPONENT_FILLS.length], text: undefined };
  }
}
