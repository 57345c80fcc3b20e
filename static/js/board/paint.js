/** Paints the board. Every state differs in line or shape as well as in colour. */

import { drawStroke, trace } from "../ink/draw.js";
import { cutAt, lengthsAlong } from "../ink/geometry.js";
import { colour } from "../lib/dom.js";
import { doubtful, typeset } from "./graph.js";
import { LABEL_SIZE, WEIGHT_SIZE, anchorOf, outline, weightBox } from "./picture.js";

/**
 * @import { Box, Point } from "../ink/geometry.js"
 * @import { Board } from "./board.js"
 * @import { Edge, Node, Part } from "./graph.js"
 * @import { State } from "./run.js"
 * @typedef {Pick<Board, "picture" | "graph" | "surface" | "frame" | "showInk" | "blamed" | "editing" | "highlighted"
 *   | "isWet" | "wet"> & {options: {nodeFill: boolean}, sketch: Pick<Board["sketch"], "remote">}} Scene
 *   What painting needs of a board.
 * @typedef {{line: string, width: number, dash?: number[], fill?: string, text?: string}} Style
 */

const [INK, PAPER, MUTED, FAINT] = ["ink", "paper", "muted", "faint"].map(colour);
const [BLUE, BLUE_WASH, SKY] = ["accent", "accent-wash", "sky"].map(colour);
const [AMBER, AMBER_WASH, AMBER_INK] = ["doubt", "doubt-wash", "doubt-ink"].map(colour);
const [GREEN, GREEN_WASH, RED, RED_WASH] = ["good", "good-wash", "danger", "danger-wash"].map(colour);
const COMPONENT_FILLS = [0, 1, 2, 3, 4, 5].map((index) => colour(`component-${index}`));
const FONT = getComputedStyle(document.body).fontFamily;

// Lengths are in units: usual node radii.
const LINE = 0.065;
const HALO = 0.42;
const HEAD_LENGTH = 0.42;
const BADGE_RADIUS = 0.24;
const TAG_SIZE = 0.5;
/** Ink this near a node's centre, in its radii, pushes the label outside. */
const CENTRE = 0.6;
const GROW_MS = 350;
const CALM = matchMedia("(prefers-reduced-motion: reduce)");

/** Widths and dashes are in line widths. @type {Record<State, Style>} */
const STYLES = {
  idle: { line: INK, width: 1 },
  current: { line: AMBER, width: 2.6, fill: AMBER_WASH },
  tentative: { line: BLUE, width: 1.6, dash: [3, 3.5], fill: BLUE_WASH },
  settled: { line: BLUE, width: 2.4, fill: BLUE, text: PAPER },
  rejected: { line: FAINT, width: 1, dash: [0.1, 2.6] },
  path: { line: GREEN, width: 3, fill: GREEN, text: PAPER },
};

/** @param {CanvasRenderingContext2D} context @param {Scene} board */
export function paint(context, board) {
  new Painter(context, board).paint();
}

class Painter {
  /** @param {CanvasRenderingContext2D} context @param {Scene} board */
  constructor(context, board) {
    this.context = context;
    this.board = board;
    this.picture = board.picture;
    this.unit = this.picture.unit;
    this.scale = board.surface.scale;
    this.line = Math.max(LINE * this.unit, 1 / this.scale);
  }

  paint() {
    const { board, picture, context, scale } = this;
    const parts = [...picture.edges, ...picture.nodes, ...picture.unread];
    const doubts = parts.filter((part) => doubtful(board.graph, part) && !board.isWet(part));
    context.textAlign = "center";
    if (picture.selection) this.selection(picture.selection.path);
    for (const part of parts) {
      if (part.id === board.blamed) this.halo(part, RED_WASH);
      else if (this.highlights(part) || picture.selection?.nodes.includes(part.id)) this.halo(part, SKY);
      else if (this.stateOf(part) === "path") this.halo(part, GREEN_WASH);
    }
    for (const edge of picture.edges) this.edge(edge);
    for (const node of picture.nodes) this.node(node);
    for (const edge of picture.edges) this.weight(edge);
    for (const { points, owner, text, raw } of picture.ink.values()) {
      const onFill = text && owner?.kind === "node" && this.styleOf(owner).text;
      const unread = owner?.kind === "unread" && doubts.includes(owner);
      if (raw) drawStroke(context, points, onFill || (unread ? AMBER_INK : INK), scale);
    }
    for (const part of doubts) this.doubt(part);
    for (const node of picture.nodes) this.distance(node);
    for (const { points } of board.sketch.remote.values()) drawStroke(context, points, MUTED, scale);
    const wet = board.wet();
    if (wet) drawStroke(context, wet, INK, scale);
  }

  /** @param {Part} part */
  highlights({ id }) {
    return id === this.board.editing || this.board.highlighted.includes(id);
  }

  /** @param {Part} part @returns {State} */
  stateOf({ kind, id }) {
    return (kind === "node" ? this.board.frame?.nodes[id] : this.board.frame?.edges[id]) ?? "idle";
  }

  /** In Kruskal's algorithm a node has its component's colour. @param {Node} node @returns {Style} */
  styleOf(node) {
    const style = STYLES[this.stateOf(node)];
    const tint = this.board.frame?.tints.get(node.id);
    if (tint === undefined) return style;
    return { ...style, dash: [], fill: COMPONENT_FILLS[tint % COMPONENT_FILLS.length], text: undefined };
  }

  /** Strokes the current path. @param {Style} style */
  stroke({ line, width, dash = [] }) {
    const { context } = this;
    context.strokeStyle = line;
    context.lineWidth = width * this.line;
    context.setLineDash(dash.map((length) => length * this.line));
    context.stroke();
    context.setLineDash([]);
  }

  /** Fills the current path. @param {string} fill */
  fill(fill) {
    this.context.fillStyle = fill;
    this.context.fill();
  }

  /** @param {string} text @param {Point} at @param {number} size @param {string} fill @param {number} [room] */
  write(text, [x, y], size, fill, room = Infinity) {
    const { context } = this;
    context.font = `600 ${size}px ${FONT}`;
    const shrunk = size * Math.min(1, room / context.measureText(text).width);
    context.font = `600 ${shrunk}px ${FONT}`;
    context.fillStyle = fill;
    context.fillText(text, x, y + shrunk * 0.36);
  }

  /** Begins a rounded box. @param {Box} box @param {number} [margin] */
  pill({ left, top, right, bottom }, margin = 0) {
    this.context.beginPath();
    this.context.roundRect(
      left - margin,
      top - margin,
      right - left + 2 * margin,
      bottom - top + 2 * margin,
      this.unit / 4,
    );
  }

  /** Begins a node's outline. @param {Node} node */
  rim(node) {
    if (node.shape !== "ellipse") return trace(this.context, outline(node));
    this.context.beginPath();
    this.context.ellipse(node.x, node.y, node.rx, node.ry, 0, 0, 2 * Math.PI);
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
    const { showInk, options } = this.board;
    const style = this.styleOf(node);
    if (!showInk || style !== STYLES.idle) {
      this.rim(node);
      this.fill(style.fill ?? (options.nodeFill && !this.board.frame ? BLUE_WASH : PAPER));
      this.stroke(style);
    }
    if (this.picture.handwritten.has(node.id)) return;
    if (this.picture.unread.some(({ x, y }) => Math.hypot((x - node.x) / node.rx, (y - node.y) / node.ry) < CENTRE)) {
      const size = TAG_SIZE * this.unit;
      return this.write(
        node.label,
        [node.x - node.rx - size * 0.4 * node.label.length, node.y - node.ry * 0.8],
        size,
        MUTED,
      );
    }
    const size = LABEL_SIZE * Math.min(this.unit * 1.3, node.ry * 1.2, (this.unit + node.ry) / 2);
    const room = node.rx * (node.shape === "diamond" ? 1.1 : 1.6);
    this.write(node.label, [node.x, node.y], size, style.text ?? (node.automatic ? MUTED : INK), room);
  }

  /** An edge that the step has just reached grows out of the current node. @param {Edge} edge */
  edge(edge) {
    const { frame, showInk, graph, surface } = this.board;
    const state = this.stateOf(edge);
    const grows = frame?.changed.has(edge.id) && !CALM.matches && (state === "current" || state === "path");
    const grown = frame && grows ? (performance.now() - frame.since) / GROW_MS : 1;
    if (showInk && state === "idle") return;
    const style = grown < 1 ? STYLES.idle : STYLES[state];
    const length = lengthsAlong(edge.path)[edge.path.length - 1];
    const head =
      graph.directed && edge.directed ? Math.min(HEAD_LENGTH * this.unit * style.width ** 0.4, length / 2) : 0;
    trace(this.context, cutAt(edge.path, length - head * 0.8));
    this.stroke(style);
    if (head) this.arrowhead(cutAt(edge.path, length - head).slice(-1)[0], edge.path[edge.path.length - 1], style.line);
    if (grown >= 1) return;
    const backwards = frame?.nodes[edge.target] === "current" || frame?.distances[edge.source]?.via === edge.target;
    trace(this.context, cutAt(backwards && !head ? [...edge.path].reverse() : edge.path, (length - head) * grown));
    this.stroke(STYLES[state]);
    surface.invalidate();
  }

  /** @param {Point} base @param {Point} tip @param {string} fill */
  arrowhead([x, y], tip, fill) {
    const [across, down] = [(tip[1] - y) * 0.42, (x - tip[0]) * 0.42];
    trace(this.context, [tip, [x + across, y + down], [x - across, y - down]]);
    this.fill(fill);
  }

  /** @param {Edge} edge */
  weight(edge) {
    const { graph, blamed } = this.board;
    if (this.picture.handwritten.has(edge.id) || edge.weight === null) return;
    const faded = !graph.weighted || this.stateOf(edge) === "rejected";
    this.pill(weightBox(edge, this.unit), -this.unit * 0.06);
    this.fill(edge.id === blamed ? RED_WASH : this.highlights(edge) ? SKY : PAPER);
    this.write(
      typeset(edge.weight),
      edge.weight_at,
      WEIGHT_SIZE * this.unit,
      edge.id === blamed ? RED : faded ? FAINT : INK,
    );
  }

  /** A dashed box for unread ink or a missing weight, and a question mark on whatever may be misread. @param {Part} part */
  doubt(part) {
    const { context, unit } = this;
    const box = anchorOf(this.picture, part);
    const dashed = { line: part.id === this.board.blamed ? RED : AMBER, width: 0.6, dash: [2, 2] };
    if (part.kind === "edge" && part.weight === null && this.board.graph.weighted) {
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
    } else if (part.kind === "node") {
      const out = { ellipse: 0.75, box: 1, diamond: 0.5 }[part.shape];
      at = [part.x + part.rx * out, part.y - part.ry * out];
    } else if (part.weight === null) {
      at = part.weight_at;
    }
    context.beginPath();
    context.arc(at[0], at[1], BADGE_RADIUS * unit, 0, 2 * Math.PI);
    this.fill(AMBER);
    this.write("?", at, BADGE_RADIUS * unit * 1.5, INK);
  }

  /** Dijkstra's distance, in the widest gap between the node's edges. @param {Node} node */
  distance(node) {
    const row = this.board.frame?.distances[node.id];
    if (!row) return;
    const text = row.distance === null ? "∞" : typeset(row.distance);
    const size = TAG_SIZE * this.unit;
    const [rx, ry] = [size * (text.length * 0.32 + 0.4), size * 0.68];
    const angle = freeAngle(node, this.picture.edges);
    const [x, y] = [node.x + (node.rx + rx * 1.1) * Math.cos(angle), node.y + (node.ry + ry * 1.1) * Math.sin(angle)];
    this.pill({ left: x - rx, top: y - ry, right: x + rx, bottom: y + ry });
    this.fill(row.distance === null ? MUTED : INK);
    this.write(text, [x, y], row.distance === null ? size * 1.3 : size, PAPER);
  }
}

/** @param {Node} node @param {Edge[]} edges */
function freeAngle({ id, x, y }, edges) {
  const ends = edges.flatMap(({ source, target, path }) => [
    ...(source === id ? path.slice(0, 1) : []),
    ...(target === id ? path.slice(-1) : []),
  ]);
  const angles = ends.map((end) => Math.atan2(end[1] - y, end[0] - x)).sort((a, b) => a - b);
  const gaps = angles.map((angle, index) => (angles[index + 1] ?? angles[0] + 2 * Math.PI) - angle);
  const widest = gaps.indexOf(Math.max(...gaps));
  return angles.length ? angles[widest] + gaps[widest] / 2 : -Math.PI / 2;
}
