/** Painting ink. */

import { between, clamp } from "./geometry.js";

/**
 * @import { Point } from "./geometry.js"
 * @import { NotePen } from "../live/sketch.js"
 */

// In screen pixels. The thinnest line is still a good one, since some pens always report a pressure of 0.
const THINNEST = 1.75;
const THICKEST = 4.75;
const WIDTH_STEP = 0.25;
const PRESSURE_UNKNOWN = 0.4;
const DOT_GROWTH = 1.5;
/** Zoomed far out, lines thin down to this share, or writing would be a blot. */
const FAR_THINNING = 0.5;
/** Points closer than this add nothing to a line's shape. */
const GRAIN = 1.5;
/** As in recognition/sketch/notes.py, for the exports. */
const HIGHLIGHTER_OPACITY = 0.35;

/** @param {Point[]} points @param {number} scale */
function distinct(points, scale) {
  let last = points[0];
  return points.filter((point, index) => {
    const isFar = (Math.abs(point[0] - last[0]) + Math.abs(point[1] - last[1])) * scale >= GRAIN;
    if (isFar) last = point;
    return isFar || index === 0 || index === points.length - 1;
  });
}

/** @param {Point} a @param {Point} b */
function widthBetween(a, b) {
  const pressure = clamp(((a[3] ?? PRESSURE_UNKNOWN) + (b[3] ?? PRESSURE_UNKNOWN)) / 2, 0, 1);
  return Math.round((THINNEST + (THICKEST - THINNEST) * pressure) / WIDTH_STEP) * WIDTH_STEP;
}

/**
 * Paints a stroke as curves through the midpoints of its segments, one path for each run of equal width.
 * @param {CanvasRenderingContext2D} context
 * @param {Point[]} drawn
 * @param {string} colour
 * @param {number} scale screen pixels to one unit of the points
 */
export function drawStroke(context, drawn, colour, scale) {
  const points = distinct(drawn, scale);
  context.strokeStyle = context.fillStyle = colour;
  const pixel = clamp(Math.sqrt(scale), FAR_THINNING, 1) / scale;
  let [x, y] = points[0];
  let width = widthBetween(points[0], points[0]);
  context.beginPath();
  if (points.every((point) => Math.hypot(point[0] - x, point[1] - y) * scale < THINNEST)) {
    context.arc(x, y, (width * pixel * DOT_GROWTH) / 2, 0, 2 * Math.PI);
    context.fill();
    return;
  }
  context.moveTo(x, y);
  points.forEach((point, index) => {
    const next = points[index + 1] ?? point;
    if (widthBetween(point, next) !== width) {
      context.lineWidth = width * pixel;
      context.stroke();
      context.beginPath();
      context.moveTo(x, y);
      width = widthBetween(point, next);
    }
    [x, y] = between(point, next, 0.5);
    context.quadraticCurveTo(point[0], point[1], x, y);
  });
  context.lineWidth = width * pixel;
  context.stroke();
}

/**
 * Paints a note's stroke, which has one width, and is never thinner than a pixel.
 * @param {CanvasRenderingContext2D} context @param {Point[]} drawn @param {NotePen} pen @param {number} scale
 */
export function drawNote(context, drawn, { colour, width, highlighter }, scale) {
  const points = distinct(drawn, scale);
  context.strokeStyle = colour;
  context.lineWidth = Math.max(width, 1 / scale);
  context.beginPath();
  // A path of no length has no ends to round.
  context.moveTo(points[0][0] - width / 100, points[0][1]);
  points.forEach((point, index) => {
    const [x, y] = between(point, points[index + 1] ?? point, 0.5);
    context.quadraticCurveTo(point[0], point[1], x, y);
  });
  if (!highlighter) return context.stroke();
  context.save();
  context.globalAlpha = HIGHLIGHTER_OPACITY;
  context.globalCompositeOperation = "multiply";
  context.stroke();
  context.restore();
}

/** Begins a path along a polyline. @param {CanvasRenderingContext2D} context @param {Point[]} line */
export function trace(context, line) {
  context.beginPath();
  for (const [x, y] of line) context.lineTo(x, y);
}
