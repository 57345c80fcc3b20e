/** Paints the board. Every state differs in line or shape as well as in colour. */

import { drawStroke, trace } from "../ink/draw.js";
import { boundsOf, boxAround, boxOf, cutAt, grown, lengthsAlong, meet, unionOf } from "../ink/geometry.js";
import { colour } from "../lib/dom.js";
import { signed } from "../run/frames.js";
import { Brush, LINE } from "./brush.js";
import { doubtful, labelOf, lacksWeight } from "./graph.js";
import { LABEL_SIZE, ROOM, freeAngle, holdsName, isOutlined, isPoint, nameBox, startArrow } from "./notation.js";
import { haloInk, markOfNote, paintNotes } from "./notes/paint.js";
import { tintOf } from "./notes/pens.js";
import { WEIGHT_SIZE, anchorOf, weightBox } from "./picture.js";
import { shownAs } from "./run-edges.js";

/**
 * @import { Box, Point } from "../ink/geometry.js"
 * @import { Board } from "./board.js"
 * @import { Style } from "./brush.js"
 * @import { Edge, Node, Part } from "./graph.js"
 * @import { Shown } from "./run-edges.js"
 * @import { State } from "../run/frames.js"
 * @typedef {Pick<Board, "picture" | "graph" | "frame" | "showInk" | "blamed" | "editing" | "highlighted"
 *   | "isWet"> & {surface: import("../ink/surface.js").Surface, options: {nodeFill: boolean},
 *   drag?: Board["drag"]}} Scene
 *   What painting needs of a board.
 */

const [INK, PAPER, MUTED, FAINT] = ["ink", "paper", "muted", "faint"].map(colour);
const [BLUE, BLUE_WASH, SKY] = ["accent", "accent-wash", "sky"].map(colour);
const [AMBER, AMBER_WASH, AMBER_INK] = ["doubt", "doubt-wash", "doubt-ink"].map(colour);
const [GREEN, GREEN_WASH, RED, RED_WASH] = ["good", "good-wash", "danger", "danger-wash"].map(colour);
const COMPONENT_FILLS = [0, 1, 2, 3, 4, 5].map((index) => colour(`component-${index}`));

// Lengths are in units: usual node radii.
const HALO = 0.42;
/** Between the two rings of an accepting state. */
const RING_GAP = 0.17;
/** How much a dot, a corner or a bare name grows to show its part in a run. */
const SWELL = 0.14;
/** A dashed edge's dashes, in its own widths. */
const DASHES = [3, 3.6];
const BADGE_RADIUS = 0.24;
const TAG_SIZE = 0.5;
/** Ink this near a node's centre, in its radii, pushes the label outside. */
const CENTRE = 0.6;
/** How far a part's halo, head and badge may reach beyond it. */
const FRINGE = 0.9;
/** The widths of a coloured node's rim and a coloured edge, in line widths. */
const [COLOURED_RIM, COLOURED_LINE] = [1.5, 2];
const GROW_MS = 350;
const CALM = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Record<State, Style>} */
const STYLES = {
  idle: { line: INK, width: 1 },
  current: { line: AMBER, width: 2.6, fill: AMBER_WASH },
  tentative: { line: BLUE, width: 1.6, dash: [3, 3.5], fill: BLUE_WASH },
  settled: { line: BLUE, width: 2.4, fill: BLUE, text: PAPER },
  rejected: { line: FAINT, width: 1, dash: [0.1, 2.6] },
  path: { line: GREEN, width: 3, fill: GREEN, text: PAPER },
};

/** Paints all of a scene. @param {CanvasRenderingContext2D} context @param {Scene} board */
export function paint(context, board) {
  const painter = new Painter(board);
  if (painter.marks.length) painter.paint(context, unionOf(painter.marks.map(({ box }) => box)), board.surface.scale);
}

/** A scene as marks, each with all that decides its look, so that a `LayeredSurface` can tell what to paint again. */
export class Painter extends Brush {
  /** @param {Scene} board */
  constructor(board) {
    super(board.picture.unit);
    const { picture, graph, frame } = board;
    const { selection } = picture;
    this.board = board;
    this.picture = picture;
    this.dragged = Boolean(board.drag);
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
    /** @type {import("../ink/layered.js").Mark[]} */
    this.marks = [this.ring, this.nodes, this.edges, this.unread, this.ink, this.notes].flat();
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
    if (lines.some(({ reached }) => reached < 1)) surface.invalidate();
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
    const selected = this.selected.has(id);
    return { key: id, box: boundsOf(points), look: [points, colour, selected], points, colour, selected };
  }

  /** @param {CanvasRenderingContext2D} context @param {Box} region @param {number} scale */
  paint(context, region, scale) {
    /** @template {{box: Box}} M @param {M[]} marks */
    const near = (marks) => marks.filter(({ box }) => meet(box, region));
    const [nodes, edges, ink] = [near(this.nodes), near(this.edges), near(this.ink)];
    const [parts, lines] = [[...edges, ...nodes, ...near(this.unread)], edges.flatMap((edge) => edge.lines)];
    this.use(context, scale);
    for (const { look } of near(this.ring)) this.selection(look);
    for (const { part, halo } of parts) if (halo) this.halo(part, halo);
    for (const { points, selected } of ink) if (selected) haloInk(context, points, this.line, scale);
    for (const shown of lines) this.edge(shown);
    for (const { part } of nodes) this.node(part);
    for (const { part } of nodes) this.name(part);
    for (const shown of lines) this.weight(shown);
    for (const { points, colour } of ink) drawStroke(context, points, colour, scale);
    for (const { part, doubt } of parts) if (doubt) this.doubt(part);
    for (const { part } of nodes) this.tag(part);
    paintNotes(context, near(this.notes), scale);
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

  /** @param {Point[]} path */
  selection(path) {
    trace(this.context, path);
    this.context.closePath();
    this.fill(BLUE_WASH);
    this.stroke({ line: BLUE, width: 0.7, dash: [3, 3] });
  }

  /** @param {Part} part @param {string} line */
  halo(part, line) {
    if (part.kind === "node") this.rim(part);
    else if (part.kind === "edge") trace(this.context, part.path);
    else this.pill(anchorOf(this.picture, part), this.unit / 5);
    this.stroke({ line, width: HALO / LINE });
  }

  /** @param {Node} node */
  node(node) {
    const { showInk, options, frame } = this.board;
    const style = this.styleOf(node);
    const idle = style === STYLES.idle;
    if (showInk && idle) return;
    if (node.start_from && !showInk) this.arrow(startArrow(node), STYLES.idle, true);
    const gap = RING_GAP * this.unit;
    if (isOutlined(node)) {
      this.rim(node);
      this.fill(style.fill ?? (options.nodeFill && !frame ? BLUE_WASH : PAPER));
      this.stroke(style);
    } else if (!idle) {
      if (isPoint(node)) this.rim(node, SWELL * this.unit);
      else this.pill(nameBox(node, this.unit), SWELL * this.unit);
      this.fill(style.fill ?? PAPER);
      this.stroke({ ...style, width: Math.min(style.width, STYLES.tentative.width) });
    } else if (node.shape === "dot") {
      this.rim(node);
      this.fill(INK);
    }
    if (!node.accepting) return;
    for (const margin of isOutlined(node) ? [-gap] : node.shape === "dot" ? [gap] : [0, gap]) {
      this.rim(node, margin);
      this.stroke({ line: (isOutlined(node) && style.text) || style.line, width: 1 });
    }
  }

  /** What is set in type: all of a text, or what its ink adds to. @param {Node | Edge} part @param {string} text */
  typeOf(part, text) {
    return this.picture.handwritten.has(part.id) ? part.in_type : text;
  }

  /** @param {Node} node */
  name(node) {
    const label = this.typeOf(node, node.label);
    if (!label) return;
    const { label_at, x, y } = node;
    const fill = (!label_at && this.styleOf(node).text) || (node.automatic ? MUTED : INK);
    if (!holdsName(node)) return this.write(label, label_at ?? [x, y], LABEL_SIZE * this.unit, fill);
    if (this.isCrowded(node)) {
      const size = TAG_SIZE * this.unit;
      return this.write(label, [x - node.rx - size * 0.4 * label.length, y - node.ry * 0.8], size, MUTED);
    }
    const size = LABEL_SIZE * Math.min(this.unit * 1.3, node.ry * 1.2, (this.unit + node.ry) / 2);
    const room = (node.rx - (node.accepting ? RING_GAP * this.unit : 0)) * (node.shape === "diamond" ? 1.1 : ROOM);
    this.write(label, [x, y], size, fill, room);
  }

  /** @param {Shown & {reached: number}} shown */
  edge({ edge, state, headed, reached }) {
    const { frame, showInk } = this.board;
    const colour = this.picture.colours.get(edge.id);
    const idle = colour ? { line: colour, width: COLOURED_LINE } : STYLES.idle;
    if (showInk && state === "idle" && !colour) return;
    /** @param {Style} style */
    const drawn = (style) => (edge.dashed ? { dash: DASHES.map((length) => length * style.width), ...style } : style);
    const shaft = this.arrow(edge.path, drawn(reached < 1 || state === "idle" ? idle : STYLES[state]), headed);
    if (reached >= 1) return;
    const backwards = frame?.nodes[edge.target] === "current" && frame.nodes[edge.source] !== "current";
    trace(this.context, cutAt(backwards && !headed ? [...edge.path].reverse() : edge.path, shaft * reached));
    this.stroke(drawn(STYLES[state]));
  }

  /** @param {Shown} shown */
  weight({ edge, state }) {
    const { graph, blamed } = this.board;
    const label = this.typeOf(edge, labelOf(edge));
    if (!label) return;
    const faded = !(graph.weighted || edge.text) || state === "rejected";
    this.pill(weightBox(edge, this.unit), -this.unit * 0.06);
    this.fill(edge.id === blamed ? RED_WASH : this.highlights(edge) ? SKY : PAPER);
    this.write(label, edge.weight_at, WEIGHT_SIZE * this.unit, edge.id === blamed ? RED : faded ? FAINT : INK);
  }

  /** A dashed box for unread ink or a missing weight, and a question mark on whatever may be misread. @param {Part} part */
  doubt(part) {
    const { unit } = this;
    const box = anchorOf(this.picture, part);
    const dashed = { line: part.id === this.board.blamed ? RED : AMBER, width: 0.6, dash: [2, 2] };
    if (part.kind === "edge" && lacksWeight(this.board.graph, part)) {
      this.pill(box);
      this.fill(AMBER_WASH);
      this.stroke(dashed);
      return this.write("?", part.weight_at, WEIGHT_SIZE * unit * 0.85, AMBER_INK);
    }
    let at = [box.right + unit * 0.1, box.top];
    if (part.kind === "unread") {
      this.pill(box, unit / 5);
      this.stroke(dashed);
      at = [box.right + unit / 5, box.top - unit / 5];
    } else if (part.kind === "node" && !holdsName(part)) {
      const name = nameBox(part, unit);
      at = [name.right + unit * 0.15, name.top];
    } else if (part.kind === "node") {
      const out = part.shape === "box" ? 1 : part.shape === "diamond" ? 0.5 : 0.75;
      at = [part.x + part.rx * out, part.y - part.ry * out];
    } else if (!labelOf(part)) {
      at = cutAt(part.path, lengthsAlong(part.path)[part.path.length - 1] / 2).slice(-1)[0];
    }
    this.circle(at, BADGE_RADIUS * unit);
    this.fill(AMBER);
    this.write("?", at, BADGE_RADIUS * unit * 1.5, INK);
  }

  /** What a run writes beside a node, in the widest gap between its edges. @param {Node} node */
  tag(node) {
    const text = signed(this.board.frame?.tags[node.id] ?? "");
    if (!text) return;
    const size = TAG_SIZE * this.unit;
    const [rx, ry] = [size * (text.length * 0.32 + 0.4), size * 0.68];
    const angle = freeAngle(node, this.picture.edges);
    const clear = isOutlined(node) ? 0 : 2 * SWELL * this.unit;
    const [across, down] = [node.rx + clear + rx * 1.1, node.ry + clear + ry * 1.1];
    const [x, y] = [node.x + across * Math.cos(angle), node.y + down * Math.sin(angle)];
    this.pill(boxAround([x, y], rx, ry));
    this.fill(text === "∞" ? MUTED : INK);
    this.write(text, [x, y], text === "∞" ? size * 1.3 : size, PAPER);
  }
}
