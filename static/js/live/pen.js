/** The pen of a live sketch: streams a stroke while it is drawn, and hands it over at pen-up. */

import { newId } from "./history.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @import { Gesture, Press } from "../ink/pointers.js"
 * @import { Surface } from "../ink/surface.js"
 * @import { Manner, Sketch } from "./sketch.js"
 * @typedef {{type: "stroke", id: string, points: Point[], pointer: Press["pointer"]}} Stroke
 */

export const BATCH_MS = 50;
/** A pen that rests this long repeats its last point, or watchers would take the stroke for abandoned. */
const RESTING_BATCHES = 14;
/** The server's limit. A longer stroke goes on as a new one. */
const MAX_POINTS = 10_000;

export class Pen {
  /** The stroke being drawn. @type {Point[] | null} */
  wet = null;
  #sketch;
  #surface;
  #finish;

  /** @param {Pick<Sketch, "stream">} sketch @param {Surface} surface @param {(stroke: Stroke, group: string) => void} finish */
  constructor(sketch, surface, finish) {
    this.#sketch = sketch;
    this.#surface = surface;
    this.#finish = finish;
  }

  /** @param {Press} press @param {Manner} [manner] @returns {Gesture} */
  begin({ point, pointer }, manner) {
    let [group, points, sent, resting] = [newId(), [point], 0, 0];
    const finish = () => this.#finish({ type: "stroke", id: `${group}_0`, points, pointer }, group);
    const timer = setInterval(() => {
      resting = sent < points.length ? 0 : resting + 1;
      if (resting % RESTING_BATCHES === 0) {
        this.#sketch.stream(`${group}_0`, points.slice(resting ? -1 : sent), manner);
      }
      sent = points.length;
    }, BATCH_MS);
    const lift = () => {
      clearInterval(timer);
      this.#show(null);
    };
    this.#show(points);
    return {
      move: (more) => {
        if (points.length + more.length > MAX_POINTS) {
          finish();
          [group, points, sent] = [newId(), points.slice(-1), 0];
        }
        points.push(...more);
        this.#show(points);
      },
      end: () => {
        lift();
        finish();
      },
      cancel: lift,
    };
  }

  /** @param {Point[] | null} points */
  #show(points) {
    this.wet = points;
    this.#surface.refresh();
  }
}
