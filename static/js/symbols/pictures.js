/** Small SVG drawings of classes, clean shapes and ink. */

import { boxOf, sizeOf } from "../ink/geometry.js";
import { CAPITAL_HEIGHT } from "./paint.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @import { Candidate, Caption, Line } from "./desk.js"
 */

const MARGIN = 0.04;

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {Line[]} lines @param {Caption[]} captions */
function drawing(lines, captions) {
  const corners = captions.flatMap(({ text, x, y, size }) =>
    [-0.5, 0.5].map((side) => [x + side * size * text.length, y + side * size]),
  );
  const box = boxOf([...lines.flatMap(({ points }) => points), ...corners]);
  const side = (sizeOf(box) || 1) * (1 + 2 * MARGIN);
  const viewBox = [(box.left + box.right - side) / 2, (box.top + box.bottom - side) / 2, side, side].join(" ");
  return svg(
    "svg",
    { class: "picture", "aria-hidden": "true", ...(Number.isFinite(side) && { viewBox }) },
    // "h0" makes a single point show as a dot.
    ...lines.map(({ points, style }) => svg("path", { class: style, d: `M${points.map(([x, y]) => [x, y])}h0` })),
    ...captions.map(({ text, x, y, size }) => svg("text", { x, y, "font-size": size / CAPITAL_HEIGHT }, text)),
  );
}

/** @param {Point[][]} strokes */
export function inkPicture(strokes) {
  const lines = strokes.map((points) => /** @type {Line} */ ({ points, style: "solid" }));
  return drawing(lines, []);
}

/** @param {Candidate} candidate */
export function candidatePicture({ picture, lines = [], captions = [] }) {
  return picture ? inkPicture(picture) : drawing(lines, captions);
}
