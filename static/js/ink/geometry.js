import { remembered } from "../lib/memo.js";

/**
 * @typedef {number[]} Point x, y, then optionally milliseconds, pressure, tilt x and tilt y
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 */

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {Point} a @param {Point} b @param {number} share 0 gives a, 1 gives b */
export const between = (a, b, share) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];

/** @param {Point[]} points at least one @returns {Box} */
export function boxOf(points) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

/** The box of points that will not change. @type {(points: Point[]) => Box} */
export const boundsOf = remembered(boxOf);

/** @param {Box} box */
export const cornersOf = ({ left, top, right, bottom }) => [
  [left, top],
  [right, bottom],
];

/** @param {Box} box */
export const centreOf = (box) => [(box.left + box.right) / 2, (box.top + box.bottom) / 2];

/** @param {Box} box @param {number} margin @returns {Box} */
export function grown({ left, top, right, bottom }, margin) {
  return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
}

/** @param {Box[]} boxes at least one @returns {Box} */
export function unionOf(boxes) {
  const all = { ...boxes[0] };
  for (const { left, top, right, bottom } of boxes) {
    all.left = Math.min(all.left, left);
    all.top = Math.min(all.top, top);
    all.right = Math.max(all.right, right);
    all.bottom = Math.max(all.bottom, bottom);
  }
  return all;
}

/** @param {Box} a @param {Box} b */
export const meet = (a, b) => a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;

/** @param {Point} centre @param {number} rx @param {number} ry @returns {Box} */
export const boxAround = ([x, y], rx, ry) => ({ left: x - rx, top: y - ry, right: x + rx, bottom: y + ry });

/** The longer side. @param {Box} box */
export const sizeOf = (box) => Math.max(box.right - box.left, box.bottom - box.top);

/** 0 inside the box. @param {Point} point @param {Box} box */
export function distanceToBox([x, y], box) {
  return distance([x, y], [clamp(x, box.left, box.right), clamp(y, box.top, box.bottom)]);
}

/** @param {Point} point @param {Point[]} line */
export function distanceToLine(point, line) {
  let nearest = Infinity;
  line.forEach((b, index) => {
    const a = line[Math.max(0, index - 1)];
    const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
    const share = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy || 1);
    nearest = Math.min(nearest, distance(point, between(a, b, clamp(share, 0, 1))));
  });
  return nearest;
}

/** The length of a line up to each of its points. @param {Point[]} line */
export function lengthsAlong(line) {
  let length = 0;
  return line.map((point, index) => (length += index && distance(line[index - 1], point)));
}

/** The first `length` of a line. @param {Point[]} line @param {number} length */
export function cutAt(line, length) {
  const lengths = lengthsAlong(line);
  const end = lengths.findIndex((reached) => reached > Math.max(length, 0));
  if (end < 0) return line;
  const share = (Math.max(length, 0) - lengths[end - 1]) / (lengths[end] - lengths[end - 1]);
  return [...line.slice(0, end), between(line[end - 1], line[end], share)];
}

/** Points at even steps along a line, clear of its ends. @param {Point[]} line @param {number} count */
export function samplesOf(line, count) {
  const length = lengthsAlong(line)[line.length - 1];
  return Array.from({ length: count }, (_, index) => cutAt(line, ((index + 0.5) / count) * length).slice(-1)[0]);
}

/** Whether a line comes within reach of a point. @param {Point[]} line @param {Point} point @param {number} reach */
export const passes = (line, point, reach) =>
  distanceToBox(point, boundsOf(line)) <= reach && distanceToLine(point, line) <= reach;

/** @param {Point} point @param {Point[]} ring */
export function insideRing([x, y], ring) {
  let inside = false;
  ring.forEach(([ax, ay], index) => {
    const [bx, by] = ring[(index + 1) % ring.length];
    if (ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax)) inside = !inside;
  });
  return inside;
}

/** @param {Point[]} points @param {Point} offset */
export function shifted(points, [dx, dy]) {
  return dx || dy ? points.map(([x, y, ...rest]) => [x + dx, y + dy, ...rest]) : points;
}
