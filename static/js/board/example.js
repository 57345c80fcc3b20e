/** The example graph, as simulated pen strokes that go through the recogniser like any others. */

import { between, distance } from "../ink/geometry.js";

/** @import { Point } from "../ink/geometry.js" */

const RADIUS = 38;
const LABEL_HEIGHT = 32;
const WEIGHT_HEIGHT = 26;
const WEIGHT_GAP = 26;
const SAMPLES = 6;

/** @type {Record<string, Point>} */
const NODES = { A: [90, 300], B: [270, 120], C: [270, 480], D: [510, 120], E: [510, 480], F: [690, 300] };
/** Each weight is written on the left of its edge, going from the first node to the second. */
const EDGES = ["AB4", "CA2", "CB1", "BD5", "CD8", "EC10", "DE2", "DF6", "FE3"];

/** Strokes through these points, on a grid 10 high. A repeated point makes a corner. @type {Record<string, string[]>} */
const GLYPHS = {
  0: ["3,0 0.6,2 0,6 1.5,9.6 4,9.6 6,6 5.6,2 3,0"],
  1: ["1,2.6 3.6,0 3.6,0 3.4,10"],
  2: ["0.4,2.2 2.6,0 5.4,1.4 4.6,5 0,10 0,10 6.4,9.8"],
  3: ["0.4,1 3,0 5.4,1.8 2.2,4.6 2.2,4.6 6,6.8 4,9.8 0,9"],
  4: ["3,0 0,6.6 0,6.6 7,6.4", "5,2 4.8,10"],
  5: ["6,0 1,0.2 1,0.2 0.5,4.4 0.5,4.4 3.6,3.8 6,6.4 4,9.8 0,9"],
  6: ["5,0 1.6,2.4 0,7 2.4,10 5.6,8.4 5,5.4 2.2,5.2 0.2,7.2"],
  8: ["5.2,1 3,0 0.6,1.8 3,4.8 5.6,7.6 3,10 0.4,7.8 3,4.8 5.2,1"],
  A: ["-0.5,10 3,0 3,0 6.8,10", "0.6,6.4 5.6,6.3"],
  B: ["0,0 0,10", "0,0 3.8,0.2 5.2,2.4 1,4.8 1,4.8 5.8,6.2 5,9.4 0,10"],
  C: ["6.4,1.2 3.8,0 0.6,2 0,6.4 2.8,10 6.6,8.8"],
  D: ["0,0 0,10", "0,0 4.2,1 6.6,5 4.4,9 0,10"],
  E: ["6,0 0,0 0,0 0,10 0,10 6.2,10", "0,4.9 5,4.8"],
  F: ["0.4,0 0.2,10", "0.4,0 6.4,0", "0.4,4.8 5,4.7"],
};
const GLYPH_WIDTH = 6;
const GLYPH_ADVANCE = 8.6;

/** A Catmull-Rom curve through the points. @param {Point[]} knots */
function curve(knots) {
  const at = (/** @type {number} */ index) => knots[Math.max(0, Math.min(knots.length - 1, index))];
  const points = knots.slice(1).flatMap((_, index) => {
    const [a, b, c, d] = [-1, 0, 1, 2].map((offset) => at(index + offset));
    if (distance(b, c) === 0) return [];
    return Array.from({ length: SAMPLES }, (_, sample) => {
      const t = sample / SAMPLES;
      return [0, 1].map((axis) => {
        const [p, q, r, s] = [a[axis], b[axis], c[axis], d[axis]];
        return q + (t * (r - p + t * (2 * p - 5 * q + 4 * r - s + t * (3 * (q - r) + s - p)))) / 2;
      });
    });
  });
  return [...points, at(knots.length)];
}

/** @param {string} text @param {Point} centre @param {number} height */
function write(text, [x, y], height) {
  const scale = height / 10;
  const left = x - ((GLYPH_ADVANCE * (text.length - 1) + GLYPH_WIDTH) * scale) / 2;
  return [...text].flatMap((character, index) =>
    GLYPHS[character].map((stroke) =>
      curve(stroke.split(" ").map((pair) => pair.split(",").map(Number))).map(([u, v]) => [
        left + (index * GLYPH_ADVANCE + u + (5 - v) * 0.08) * scale,
        y + (v - 5) * scale,
      ]),
    ),
  );
}

/** A slightly uneven ring that overshoots its start. @param {Point} centre */
function ring([x, y]) {
  return Array.from({ length: 43 }, (_, index) => {
    const angle = -1.2 - (index * Math.PI) / 20;
    const radius = RADIUS * (1 + 0.03 * Math.sin(2 * angle + x + y) + 0.001 * (index - 21));
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}

/** @param {string} edge one of EDGES */
function edgeStrokes(edge) {
  const [from, to, weight] = [NODES[edge[0]], NODES[edge[1]], edge.slice(2)];
  const length = distance(from, to);
  /** @param {number} share of the way along @param {number} aside */
  const at = (share, aside) => {
    const [x, y] = between(from, to, share);
    return [x + ((to[1] - from[1]) / length) * aside, y + ((from[0] - to[0]) / length) * aside];
  };
  const rim = (RADIUS + 2) / length;
  const line = curve([at(rim, 0), at(0.4, 1.6), at(0.65, 0.8), at(1 - rim, -0.6)]);
  return [line, ...write(weight, at(0.5, WEIGHT_GAP), WEIGHT_HEIGHT)];
}

/** @returns {Point[][]} */
export function exampleStrokes() {
  const nodes = Object.entries(NODES).flatMap(([label, centre]) => [
    ring(centre),
    ...write(label, centre, LABEL_HEIGHT),
  ]);
  const strokes = [...nodes, ...EDGES.flatMap(edgeStrokes)];
  return strokes.map((points) => points.map((point) => point.map((value) => Math.round(value * 10) / 10)));
}
