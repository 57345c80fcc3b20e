/** What a press on the canvas does: draw, erase or pan. */

import { rememberFinger } from "../ink/finger.js";
import { between, distance, distanceToLine } from "../ink/geometry.js";
import { Pointers } from "../ink/pointers.js";
import { onClick, setPressed } from "../lib/dom.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @import { Gesture, Press } from "../ink/pointers.js"
 * @import { Desk } from "./desk.js"
 */

const TOOLS = ["pen", "eraser", "pan"];
/** In screen pixels. */
const ERASER_RADIUS = 9;

/** @param {Desk} desk @param {Point} start @returns {Gesture} */
function erase(desk, start) {
  const reach = ERASER_RADIUS / desk.surface.scale;
  let last = start;
  const sweep = (/** @type {Point} */ to) => {
    const steps = Math.max(1, Math.ceil(distance(last, to) / reach));
    const spots = Array.from({ length: steps }, (_, step) => between(last, to, (step + 1) / steps));
    for (const [id, points] of desk.ink) {
      if (spots.some((spot) => distanceToLine(spot, points) <= reach)) desk.erasing.add(id);
    }
    last = to;
    desk.surface.invalidate();
  };
  const lift = () => {
    desk.erasing.clear();
    desk.surface.invalidate();
  };
  sweep(start);
  return {
    move: (points) => sweep(points[points.length - 1]),
    end: () => {
      desk.erase(desk.erasing);
      lift();
    },
    cancel: lift,
  };
}

/** @param {Desk} desk @param {Press} press @returns {Gesture} */
function draw(desk, press) {
  const gesture = desk.pen.begin(press);
  desk.update();
  return {
    ...gesture,
    cancel: () => {
      gesture.cancel();
      desk.update();
    },
  };
}

/** @param {Desk} desk */
export function enableTools(desk) {
  const { dataset } = desk.surface.canvas;
  const begin = (/** @type {Press} */ press) => {
    if (press.eraser || dataset.tool === "eraser") return erase(desk, press.point);
    return dataset.tool === "pan" ? null : draw(desk, press);
  };
  const pointers = new Pointers(desk.surface, { begin, palms: () => setPressed("finger", pointers.fingerDraws) }, true);
  onClick("finger", () => pointers.chooseFinger(!pointers.fingerDraws));
  rememberFinger();
  for (const tool of TOOLS) {
    onClick(`tool-${tool}`, () => {
      dataset.tool = tool;
      for (const each of TOOLS) setPressed(`tool-${each}`, each === tool);
    });
  }
}
