/** The characters that the user is in the middle of writing. */

import { boxOf, distance, distanceToBox, sizeOf } from "../ink/geometry.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @import { Stroke } from "../live/pen.js"
 */

/** Writing stays ink, and doubts about it unspoken, until the pen has rested this long. */
const DRYING_MS = 1000;
/** A tap this soon after writing may be its decimal point, or the dot of an i. */
const DOT_MS = 3000;
// In screen pixels.
const LARGEST_CHARACTER = 130;
const LEAST_REACH = 30;
const BOUNCE = 12;
/** A tap above this share of the writing's height, and within its width, is on the writing and not beside it. */
const BASELINE_ZONE = 0.7;

export class Fresh {
  /** Strokes written one beside the other, the newest last. @type {Stroke[]} */
  #run = [];
  #dry = true;
  #timer = 0;
  #dried;

  /** @param {() => void} dried */
  constructor(dried) {
    this.#dried = dried;
  }

  /** @param {string} id of a stroke */
  isWet(id) {
    return !this.#dry && this.#run.some((stroke) => stroke.id === id);
  }

  penDown() {
    clearTimeout(this.#timer);
  }

  penUp() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#dry = true;
      this.#dried();
    }, DRYING_MS);
  }

  /** @param {Stroke} stroke @param {number} scale of the view */
  add(stroke, scale) {
    const goesOn = this.#writingNear(stroke.points[0], scale, this.#run) !== null;
    this.#run = goesOn ? [...this.#run, stroke] : [stroke];
    this.#dry = false;
  }

  /**
   * Whether a stroke as small as a tap goes on with the writing: a dot beside it, or a speck from a skipping pen.
   * @param {Stroke} stroke @param {number} scale @param {string[]} notWriting
   */
  takesDot({ points: [tap], pointer }, scale, notWriting) {
    const writing = this.#run.filter(({ id }) => !notWriting.includes(id));
    const box = this.#writingNear(tap, scale, writing);
    const lifted = this.#run.at(-1)?.points.at(-1);
    if (pointer !== "mouse" && lifted && tap[2] - lifted[2] < DRYING_MS) {
      if (box || distance(tap, lifted) * scale < BOUNCE) return true;
    }
    return box !== null && distanceToBox(tap, { ...box, bottom: box.top + (box.bottom - box.top) * BASELINE_ZONE }) > 0;
  }

  /** The box of the recent characters beside a point. @param {Point} point @param {number} scale @param {Stroke[]} run */
  #writingNear(point, scale, run) {
    const last = run.at(-1)?.points.at(-1);
    if (!last || point[2] - last[2] > DOT_MS) return null;
    const near = run.filter(({ points }) => {
      const box = boxOf(points);
      const reach = Math.max(sizeOf(box), LEAST_REACH / scale);
      return sizeOf(box) * scale <= LARGEST_CHARACTER && distanceToBox(point, box) <= reach;
    });
    return near.length ? boxOf(near.flatMap(({ points }) => points)) : null;
  }
}
