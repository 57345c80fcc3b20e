/** A surface for full pages. What is finished is kept as a bitmap, and only what changes or comes into view is painted. */

import { same } from "../lib/memo.js";
import { grown, meet, unionOf } from "./geometry.js";
import { Surface, inView } from "./surface.js";

/**
 * @import { Box } from "./geometry.js"
 * @import { View } from "./surface.js"
 * @typedef {{key: string, box: Box, look: unknown}} Mark
 *   One thing on the page. It is painted inside `box`, and again whenever its `look`, which is plain data, differs.
 * @typedef {object} Still
 * @property {Mark[]} marks
 * @property {(context: CanvasRenderingContext2D, region: Box, scale: number) => void} paint what meets a region
 * @property {boolean} dragged however much of it changes, it must be seen to change at once
 */

/** So many marks are painted in a frame. More take several frames, and the old picture stands in meanwhile. */
const MARKS_A_FRAME = 120;
/** Up to so many changes are painted one by one, and at once. */
const FEW_CHANGES = 12;
/** In screen pixels: how far lines, which have a least width, may reach beyond their boxes. */
const OVERHANG = 6;
const SMALLEST_PATCH = 64;
const ROUNDING = 1e-4;

/** @param {HTMLCanvasElement} canvas */
const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** A box of the plane in whole pixels of a canvas, if any of it is on it. @param {Box} box @param {View} view @param {HTMLCanvasElement} canvas */
function pixelsOf(box, { scale, x, y }, canvas) {
  const [left, top] = [box.left * scale + x, box.top * scale + y].map((at) => Math.max(0, Math.floor(at + ROUNDING)));
  const width = Math.min(canvas.width, Math.ceil(box.right * scale + x - ROUNDING)) - left;
  const height = Math.min(canvas.height, Math.ceil(box.bottom * scale + y - ROUNDING)) - top;
  return width > 0 && height > 0 ? /** @type {const} */ ([left, top, width, height]) : null;
}

/** @param {readonly number[]} pixels left, top, width and height @param {View} view @returns {Box} */
function planeOf([left, top, width, height], { scale, x, y }) {
  return {
    left: (left - x) / scale,
    top: (top - y) / scale,
    right: (left + width - x) / scale,
    bottom: (top + height - y) / scale,
  };
}

/** @param {readonly number[]} pixels */
function halvesOf([left, top, width, height]) {
  const [across, down] = width > height ? [Math.floor(width / 2), 0] : [0, Math.floor(height / 2)];
  return [
    [left, top, across || width, down || height],
    [left + across, top + down, width - across, height - down],
  ];
}

/** Replaces a canvas's picture by another's, or its own, seen from elsewhere. @param {CanvasRenderingContext2D} context @param {HTMLCanvasElement} picture @param {View} from @param {View} to */
function copy(context, picture, from, to) {
  const factor = to.scale / from.scale;
  context.globalCompositeOperation = "copy";
  context.drawImage(
    picture,
    to.x - from.x * factor,
    to.y - from.y * factor,
    picture.width * factor,
    picture.height * factor,
  );
  context.globalCompositeOperation = "source-over";
}

export class LayeredSurface extends Surface {
  #bitmap = document.createElement("canvas");
  /** The bitmap's. During a zoom it catches up whenever the bitmap is finished. @type {View} */
  #kept = { scale: 1, x: 0, y: 0 };
  /** The canvas's, at the last frame. @type {View | null} */
  #shown = null;
  /** Where the bitmap is out of date, in the plane. @type {Box[]} */
  #stale = [];
  /** Where the last frame had anything on top of the bitmap. @type {Box[]} */
  #wet = [];
  /** @type {Map<string, Mark>} */
  #marks = new Map();
  /** @type {Still | null} */
  #still = null;
  #changed = true;
  #compose;
  #paintWet;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => Still} compose is asked after each `invalidate`
   * @param {(context: CanvasRenderingContext2D) => Box[]} paintWet is asked at each frame, and says where it painted
   */
  constructor(canvas, compose, paintWet) {
    super(canvas, () => {});
    this.#compose = compose;
    this.#paintWet = paintWet;
    // A tablet that is short of memory takes bitmaps away from a hidden page.
    const startAgain = () => {
      this.#bitmap.width = 0;
      this.refresh();
    };
    for (const each of [canvas, this.#bitmap]) each.addEventListener("contextrestored", startAgain);
    document.addEventListener("visibilitychange", startAgain);
  }

  invalidate() {
    this.#changed = true;
    this.refresh();
  }

  /** @param {CanvasRenderingContext2D} context */
  render(context) {
    const { canvas, view } = this;
    if (!canvas.width || !canvas.height) return void (this.#bitmap.width = 0);
    const resized = this.#follow(view);
    const changes = this.#changed ? this.#takeChanges() : [];
    const painted = resized ? this.#stale.splice(0).slice(-1) : [...changes, ...this.#nextStale()];
    for (const box of painted) this.#paint(box);
    if (same(view, this.#kept) && same(view, this.#shown)) {
      for (const pixels of [...painted, ...this.#wet].map((box) => pixelsOf(box, view, canvas))) {
        if (!pixels) continue;
        context.clearRect(...pixels);
        context.drawImage(this.#bitmap, ...pixels, ...pixels);
      }
    } else {
      copy(context, this.#bitmap, this.#kept, view);
    }
    this.#shown = same(view, this.#kept) ? view : null;
    this.#wet = inView(context, view, this.#paintWet).map((box) => grown(box, OVERHANG / this.scale));
    if (this.#stale.length || !this.#shown) this.refresh();
  }

  /** Moves the bitmap to a view, and notes what it then lacks. @param {View} view @returns {boolean} whether it is a new, blank one */
  #follow(view) {
    const [bitmap, kept, { width, height }] = [this.#bitmap, this.#kept, this.canvas];
    const whole = planeOf([0, 0, width, height], view);
    if (bitmap.width !== width || bitmap.height !== height) {
      Object.assign(bitmap, { width, height });
      [this.#kept, this.#shown, this.#stale] = [view, null, [whole]];
      return true;
    }
    if (same(view, kept) || (view.scale !== kept.scale && this.#stale.length)) return false;
    copy(contextOf(bitmap), bitmap, kept, view);
    this.#kept = view;
    const [dx, dy] = [view.x - kept.x, view.y - kept.y];
    const strips = [
      [dx > 0 ? 0 : width + dx, 0, Math.abs(dx), dx && height],
      [0, dy > 0 ? 0 : height + dy, dy && width, Math.abs(dy)],
    ];
    this.#stale.push(...(view.scale === kept.scale ? strips.map((strip) => planeOf(strip, view)) : [whole]));
    return false;
  }

  /** Notes where the page has changed. @returns {Box[]} the places that cannot wait for a later frame */
  #takeChanges() {
    this.#changed = false;
    const still = this.#compose();
    const [before, marks] = [this.#marks, new Map()];
    /** @type {Box[]} */
    const boxes = [];
    for (const mark of still.marks) {
      const old = before.get(mark.key);
      marks.set(mark.key, mark);
      if (old && same(old.look, mark.look)) continue;
      boxes.push(old ? unionOf([old.box, mark.box]) : mark.box);
    }
    for (const { key, box } of before.values()) if (!marks.has(key)) boxes.push(box);
    [this.#marks, this.#still] = [marks, still];
    const changed = boxes.map((box) => grown(box, this.#overhang));
    if (changed.length <= FEW_CHANGES) return changed;
    if (still.dragged) return [unionOf(changed)];
    this.#stale.unshift(unionOf(changed));
    return [];
  }

  get #overhang() {
    return (OVERHANG * devicePixelRatio) / this.#kept.scale;
  }

  /** Takes a frame's work off what is stale. */
  #nextStale() {
    const marks = this.#still?.marks ?? [];
    /** @type {Box[]} */
    const next = [];
    for (let room = MARKS_A_FRAME; room > 0 && this.#stale.length;) {
      const pixels = pixelsOf(/** @type {Box} */ (this.#stale.shift()), this.#kept, this.#bitmap);
      if (!pixels) continue;
      const region = planeOf(pixels, this.#kept);
      const count = marks.reduce((sum, { box }) => sum + Number(meet(box, region)), 0);
      if (count > MARKS_A_FRAME && Math.max(pixels[2], pixels[3]) > SMALLEST_PATCH) {
        this.#stale.unshift(...halvesOf(pixels).map((half) => planeOf(half, this.#kept)));
      } else {
        next.push(region);
        room -= count;
      }
    }
    return next;
  }

  /** @param {Box} box of the plane */
  #paint(box) {
    const [context, view] = [contextOf(this.#bitmap), this.#kept];
    const pixels = pixelsOf(box, view, this.#bitmap);
    if (!pixels) return;
    const region = grown(planeOf(pixels, view), this.#overhang);
    context.save();
    context.beginPath();
    context.rect(...pixels);
    context.clip();
    context.clearRect(...pixels);
    inView(context, view, () => this.#still?.paint(context, region, view.scale / devicePixelRatio));
    context.restore();
  }
}
