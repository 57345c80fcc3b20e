/** Lines, arrows and type on the board's canvas, in proportion to the usual node. */

import { trace } from "../ink/draw.js";
import { cutAt, lengthsAlong } from "../ink/geometry.js";
import { FONT } from "../lib/palette.js";
import { outline } from "./notation.js";

/**
 * @import { Box, Point } from "../ink/geometry.js"
 * @import { Node } from "./graph.js"
 * @typedef {{line: string, width: number, dash?: number[], fill?: string, text?: string}} Style
 *   Widths and dashes are in line widths.
 */

// Lengths are in units: usual node radii.
export const LINE = 0.065;
const HEAD_LENGTH = 0.42;
/** Half a head's width, as a share of its length. */
const HEAD_SPREAD = 0.42;

export class Brush {
  context = /** @type {CanvasRenderingContext2D} */ ({});
  /** The usual line's width. */
  line = 0;

  /** @param {number} unit */
  constructor(unit) {
    this.unit = unit;
  }

  /** Call it before painting. @param {CanvasRenderingContext2D} context @param {number} scale of the view */
  use(context, scale) {
    this.context = context;
    this.line = Math.max(LINE * this.unit, 1 / scale);
    context.textAlign = "center";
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
    const shrunk = room < Infinity ? size * Math.min(1, room / context.measureText(text).width) : size;
    if (shrunk < size) context.font = `600 ${shrunk}px ${FONT}`;
    context.fillStyle = fill;
    context.fillText(text, x, y + shrunk * 0.36);
  }

  /** Begins a rounded box. @param {Box} box @param {number} [margin] */
  pill({ left, top, right, bottom }, margin = 0) {
    const [width, height] = [right - left + 2 * margin, bottom - top + 2 * margin];
    this.context.beginPath();
    this.context.roundRect(left - margin, top - margin, width, height, this.unit / 4);
  }

  /** Begins a circle. @param {Point} centre @param {number} radius */
  circle([x, y], radius) {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
  }

  /** Begins a node's outline. @param {Node} node @param {number} [margin] how far outside it; negative for inside */
  rim(node, margin = 0) {
    const [rx, ry] = [node.rx, node.ry].map((radius) => Math.max(radius + margin, radius / 2));
    if (node.shape === "box" || node.shape === "diamond") return trace(this.context, outline({ ...node, rx, ry }));
    this.context.beginPath();
    this.context.ellipse(node.x, node.y, rx, ry, 0, 0, 2 * Math.PI);
  }

  /**
   * Draws a line.
   * @param {Point[]} path @param {Style} style @param {boolean} headed @returns {number} its length short of the head
   */
  arrow(path, style, headed) {
    const length = lengthsAlong(path)[path.length - 1];
    const head = headed ? Math.min(HEAD_LENGTH * this.unit * style.width ** 0.4, length / 2) : 0;
    trace(this.context, cutAt(path, length - head * 0.8));
    this.stroke(style);
    if (head) {
      const [[x, y], tip] = [cutAt(path, length - head).slice(-1)[0], path[path.length - 1]];
      const [across, down] = [(tip[1] - y) * HEAD_SPREAD, (x - tip[0]) * HEAD_SPREAD];
      trace(this.context, [tip, [x + across, y + down], [x - across, y - down]]);
      this.fill(style.line);
    }
    return length - head;
  }
}
