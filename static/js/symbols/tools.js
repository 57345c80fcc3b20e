/** What a press on the canvas does: draw, erase or pan. */

import { rememberFinger } from "../ink/finger.js";
import { rub } from "../ink/eraser.js";
import { passes } from "../ink/geometry.js";
import { Pointers } from "../ink/pointers.js";
import { onClick, setPressed } from "../lib/dom.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @import { Gesture, Press } from "../ink/pointers.js"
 * @import { Desk } from "./desk.js"
 */

const TOOLS = ["pen", "eraser", "pan"];

/** @param {Desk} desk @param {Point} start @returns {Gesture} */
function erase(desk, start) {
  return rub(start, desk.surface.scale, {
    erasing: desk.erasing,
    find: (spot, reach) => [...desk.ink].flatMap(([id, points]) => (passes(points, spot, reach) ? [id] : [])),
    changed: () => desk.surface.invalidate(),
    erase: (ids) => desk.erase(ids),
  });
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
