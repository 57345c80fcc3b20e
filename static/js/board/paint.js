/** Paints the board. Every state differs in line or shape as well as in colour. */

import { drawStroke, trace } from "../ink/draw.js";
import { boxAround, cutAt, lengthsAlong } from "../ink/geometry.js";
import { colour } from "../lib/palette.js";
import { signed } from "../run/frames.js";
import { Brush, LINE } from "./brush.js";
import { labelOf, lacksWeight } from "./graph.js";
import { Looks, STYLES, TAG_SIZE } from "./looks.js";
import { CHARACTER_WIDTH, LABEL_SIZE, ROOM, freeAngle, holdsName, isOutlined, isPoint } from "./notation.js";
import { linesOf, nameBox, startArrow } from "./notation.js";
import { haloInk, haloNotes, paintNotes } from "./notes/paint.js";
import { WEIGHT_SIZE, anchorOf, weightBox } from "./picture.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @import { Board } from "./board.js"
 * @import { Style } from "./brush.js"
 * @import { Edge, Node, Part } from "./graph.js"
 * @import { Scene } from "./looks.js"
 * @import { Shown } from "./run-edges.js"
 * @typedef {[Looks["ring"], Looks["nodes"], Looks["edges"], Looks["unread"], Looks["ink"], Looks["notes"]]} Marks
 */

const [INK, PAPER, MUTED, FAINT] = ["ink", "paper", "muted", "faint"].map(colour);
const [BLUE, BLUE_WASH, SKY] = ["accent", "accent-wash", "sky"].map(colour);
const [AMBER, AMBER_WASH, AMBER_INK] = ["doubt", "doubt-wash", "doubt-ink"].map(colour);
const [RED, RED_WASH] = ["danger", "danger-wash"].map(colour);

// Lengths are in units: usual node radii.
const HALO = 0.42;
/** Between the two rings of an accepting state. */
const RING_GAP = 0.17;
/** How much a dot, a corner or a bare name grows to show its part in a run. */
const SWELL = 0.14;
/** A dashed edge's dashes, in its own widths. */
const DASHES = [3, 3.6];
const BADGE_RADIUS = 0.24;
/** A coloured edge's width, in line widths. */
const COLOURED_LINE = 2;
/** From one line of a name to the next, in type sizes. */
const LEADING = 1.15;

/** Paints all of a scene. @param {CanvasRenderingContext2D} context @param {Scene} board @param {number} scale */
export function paint(context, board, scale) {
  const painter = new Painter(board);
  painter.paint(context, painter.marks, scale);
}

/** A scene, as a `LayeredSurface` takes it. */
export class Painter extends Brush {
  /** @param {Scene} board */
  constructor(board) {
    super(board.picture.unit);
    this.board = board;
    this.picture = board.picture;
    this.looks = new Looks(board);
    const { ring, nodes, edges, unread, ink, notes } = this.looks;
    /** @type {Marks} */
    this.marks = [ring, nodes, edges, unread, ink, notes];
    this.dragged = Boolean(board.drag);
  }

  /** @param {CanvasRenderingContext2D} context @param {Marks} marks @param {number} scale */
  paint(context, [ring, nodes, edges, unread, ink, notes], scale) {
    const [parts, lines] = [[...edges, ...nodes, ...unread], edges.flatMap((edge) => edge.lines)];
    this.use(context, scale);
    for (const { look } of ring) this.selection(look);
    for (const { part, halo } of parts) if (halo) this.halo(part, halo);
    for (const { points, selected } of ink) if (selected) haloInk(context, points, this.line, scale);
    haloNotes(context, notes, scale);
    for (const shown of lines) this.edge(shown);
    for (const { part } of nodes) this.node(part);
    for (const { part } of nodes) this.name(part);
    for (const shown of lines) this.weight(shown);
    for (const { points, colour } of ink) drawStroke(context, points, colour, scale);
    for (const { part, doubt } of parts) if (doubt) this.doubt(part);
    for (const { part } of nodes) this.tag(part);
    paintNotes(context, notes, scale);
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
    const style = this.looks.styleOf(node);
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
    const fill = (!label_at && this.looks.styleOf(node).text) || (node.automatic ? MUTED : INK);
    if (!holdsName(node)) return this.write(label, label_at ?? [x, y], LABEL_SIZE * this.unit, fill);
    if (this.looks.isCrowded(node)) {
      const size = TAG_SIZE * this.unit;
      return this.write(label, [x - node.rx - size * 0.4 * label.length, y - node.ry * 0.8], size, MUTED);
    }
    const size = LABEL_SIZE * Math.min(this.unit * 1.3, node.ry * 1.2, (this.unit + node.ry) / 2);
    const room = (node.rx - (node.accepting ? RING_GAP * this.unit : 0)) * (node.shape === "diamond" ? 1.1 : ROOM);
    const lines = linesOf({ ...node, label });
    if (lines.length === 1) return this.write(label, [x, y], size, fill, room);
    const small = Math.min(node.ry / 2, room / CHARACTER_WIDTH / Math.max(...lines.map(({ length }) => length)));
    lines.forEach((line, row) => this.write(line, [x, y + (row - 0.5) * LEADING * small], small, fill, room));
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
    this.fill(edge.id === blamed ? RED_WASH : this.looks.highlights(edge) ? SKY : PAPER);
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
