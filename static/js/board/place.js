/** Puts a floating element beside something on the canvas. */

import { clamp } from "../ink/geometry.js";

/**
 * @import { Box } from "../ink/geometry.js"
 * @typedef {"above" | "below" | "left" | "right"} Side
 */

const GAP = 14;
const MARGIN = 8;

/** The area that two boxes share. @param {Box} a @param {Box} b */
export function overlap(a, b) {
  const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const height = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return Math.max(width, 0) * Math.max(height, 0);
}

/**
 * Takes the side on which the element covers the least, or the first of several that are equally good.
 * @param {HTMLElement} element positioned from the top left of the room
 * @param {Box} anchor in screen pixels
 * @param {{width: number, height: number}} room
 * @param {Side[]} sides
 * @param {Box[]} [avoid] other things to leave uncovered
 * @returns {Box} where it went
 */
export function place(element, anchor, room, sides, avoid = []) {
  const { offsetWidth: width, offsetHeight: height } = element;
  const [x, y] = [(anchor.left + anchor.right - width) / 2, (anchor.top + anchor.bottom - height) / 2];
  const wishes = {
    above: [x, anchor.top - GAP - height],
    below: [x, anchor.bottom + GAP],
    left: [anchor.left - GAP - width, y],
    right: [anchor.right + GAP, y],
  };
  const [{ box }] = sides
    .map((side) => {
      const [wishX, wishY] = wishes[side];
      const left = clamp(wishX, MARGIN, room.width - width - MARGIN);
      const top = clamp(wishY, MARGIN, room.height - height - MARGIN);
      const box = { left, top, right: left + width, bottom: top + height };
      return { box, covered: [anchor, ...avoid].reduce((sum, other) => sum + overlap(box, other), 0) };
    })
    .sort((a, b) => a.covered - b.covered);
  element.style.left = `${box.left}px`;
  element.style.top = `${box.top}px`;
  return box;
}
