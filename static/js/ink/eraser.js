/** The eraser's sweep, for any page that has one. */

import { between, distance } from "./geometry.js";

/**
 * @import { Point } from "./geometry.js"
 * @import { Gesture } from "./pointers.js"
 * @typedef {object} Rubbing
 * @property {(spot: Point, reach: number) => string[]} find the ids of what lies within reach of a spot
 * @property {Set<string>} erasing gathers them while the eraser is down
 * @property {() => void} changed is called when `erasing` has
 * @property {(ids: Set<string>) => void} erase is called when it is lifted, with `erasing` empty again
 */

/** In screen pixels. */
const RADIUS = 9;

/** @param {Point} start @param {number} scale of the view @param {Rubbing} page @returns {Gesture} */
export function rub(start, scale, { find, erasing, changed, erase }) {
  const reach = RADIUS / scale;
  let last = start;
  const sweep = (/** @type {Point} */ to) => {
    const [steps, before] = [Math.max(1, Math.ceil(distance(last, to) / reach)), erasing.size];
    for (let step = 1; step <= steps; step++)
      for (const id of find(between(last, to, step / steps), reach)) erasing.add(id);
    last = to;
    if (erasing.size > before) changed();
  };
  const lift = () => {
    erasing.clear();
    changed();
  };
  sweep(start);
  return {
    move: (points) => sweep(points[points.length - 1]),
    end: () => {
      const taken = new Set(erasing);
      lift();
      erase(taken);
    },
    cancel: lift,
  };
}
