/** Picking strokes with a loop or a tap, on a canvas that takes no ink. The page has an overlay that shows both. */

import { byId } from "../lib/dom.js";
import { boxOf, insideRing, sizeOf } from "../ink/geometry.js";
import { Pointers, TAP_SLOP } from "../ink/pointers.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @import { Gesture, Press } from "../ink/pointers.js"
 * @import { Surface } from "../ink/surface.js"
 */

/** A loop takes a stroke if it holds more than this share of its points. */
const HELD = 0.6;
/** Of a tap, in screen pixels. */
const REACH = 14;

/** Fires "change". @template Id */
export class Lasso extends EventTarget {
  /** @type {Id[]} */
  picked = [];
  /** @type {Point[]} */
  #loop = [];
  #surface;
  #strokes;
  #tap;

  /**
   * @param {Surface} surface
   * @param {() => Map<Id, Point[]>} strokes those that can be picked
   * @param {(point: Point, reach: number) => void} tap both in the plane
   */
  constructor(surface, strokes, tap) {
    super();
    this.#surface = surface;
    this.#strokes = strokes;
    this.#tap = (/** @type {Point} */ point) => tap(point, REACH / surface.scale);
    new Pointers(surface, { begin: (press) => this.#begin(press), tap: this.#tap }, true);
    for (const type of ["view", "resize"]) surface.addEventListener(type, () => this.#show());
  }

  /** @param {Id[]} ids */
  pick(ids) {
    this.picked = ids;
    this.#show();
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Press} press @returns {Gesture} */
  #begin({ point, pointer }) {
    const loop = (this.#loop = [point]);
    const lift = () => {
      this.#loop = [];
      this.#show();
    };
    return {
      move: (points) => {
        loop.push(...points);
        this.#show();
      },
      end: () => {
        lift();
        if (sizeOf(boxOf(loop)) * this.#surface.scale < TAP_SLOP[pointer]) return this.#tap(point);
        const holds = (/** @type {Point[]} */ points) =>
          points.filter((each) => insideRing(each, loop)).length > HELD * points.length;
        this.pick([...this.#strokes()].filter(([, points]) => holds(points)).map(([id]) => id));
      },
      cancel: lift,
    };
  }

  #show() {
    const strokes = this.#strokes();
    const path = (/** @type {Point[]} */ points) =>
      points.length ? `M${[points[0], ...points].map((each) => this.#surface.toScreen(each)).join(" ")}` : "";
    byId("loop", SVGPathElement).setAttribute("d", path(this.#loop));
    byId("picked", SVGPathElement).setAttribute("d", this.picked.map((id) => path(strokes.get(id) ?? [])).join(""));
  }
}
