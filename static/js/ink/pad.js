/** A small fixed canvas that just collects strokes. */

import { colour } from "../lib/palette.js";
import { drawStroke } from "./draw.js";
import { Pointers } from "./pointers.js";
import { Surface } from "./surface.js";

/** @import { Point } from "./geometry.js" */

/** Fires "stroke" at pen-up. */
export class Pad extends EventTarget {
  /** Finished strokes. @type {Point[][]} */
  strokes = [];
  /** @type {Point[] | null} */
  wet = null;
  #surface;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    super();
    const ink = colour("ink");
    this.#surface = new Surface(canvas, (context) => {
      for (const points of this.wet ? [...this.strokes, this.wet] : this.strokes) drawStroke(context, points, ink, 1);
    });
    new Pointers(this.#surface, { begin: ({ point }) => this.#begin(point) }, false);
  }

  /** @param {number} [count] how many of the oldest strokes to wipe; all by default */
  clear(count = Infinity) {
    this.strokes = this.strokes.slice(count);
    this.#surface.invalidate();
  }

  /** @param {Point} point @returns {import("./pointers.js").Gesture} */
  #begin(point) {
    const points = (this.wet = [point]);
    const lift = () => {
      this.wet = null;
      this.#surface.invalidate();
    };
    this.#surface.invalidate();
    return {
      move: (more) => {
        points.push(...more);
        this.#surface.invalidate();
      },
      end: () => {
        lift();
        this.strokes.push(points);
        this.dispatchEvent(new Event("stroke"));
      },
      cancel: lift,
    };
  }
}
