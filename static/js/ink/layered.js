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
 * @property {Mark[][]} marks the same lists each time, in which new marks mostly come last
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

/** Replaces a canvas's picture by another's, seen from elsewhere. @param {CanvasRenderingContext2D} context @param {HTMLCanvasElement} picture @param {View} from @param {View} to */
function copy(context, picture, from, to) {
  const factor = to.scale / from.scale;
  context.clearRect(0, 0, picture.width, picture.height);
  context.drawImage(
    picture,
    to.x - from.x * factor,
    to.y - from.y * factor,
    picture.width * factor,
    picture.height * factor,
  );
}

/** Where two lists of marks look different. @param {Mark[]} before @param {Mark[]} after */
function differences(before, after) {
  let aligned = 0;
  while (aligned < before.length && before[aligned].key === after[aligned]?.key) aligned++;
  const rest = new Map(before.slice(aligned).map((mark) => [mark.key, mark]));
  /** @type {Box[]} */
  const boxes = [];
  after.forEach((mark, index) => {
    const old = index < aligned ? before[index] : rest.get(mark.key);
    if (index >= aligned) rest.delete(mark.key);
    if (!old) boxes.push(mark.box);
    else if (!same(old.look, mark.look)) boxes.push(unionOf([old.box, mark.box]));
  });
  return [...boxes, ...Array.from(rest.values(), ({ box }) => box)];
}

/** @param {Mark[][]} lists @param {Box} region */
function countIn(lists, region) {
  let count = 0;
  for (const marks of lists) for (const { box } of marks) if (meet(box, region)) count++;
  return count;
}

export class LayeredSurface extends Surface {
  #bitmap = document.createElement("canvas");
  /** Takes its place at a move: a canvas that is drawn onto itself is first copied. */
  #spare = document.createElement("canvas");
  /** The bitmap's. During a zoom it catches up whenever the bitmap is finished. @type {View} */
  #kept = { scale: 1, x: 0, y: 0 };
  /** The canvas's, at the last frame. @type {View | null} */
  #shown = null;
  /** Where the bitmap is out of date, in the plane. @type {Box[]} */
  #stale = [];
  /** Where the last frame had anything on top of the bitmap. @type {Box[]} */
  #wet = [];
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
    for (const each of [canvas, this.#bitmap, this.#spare]) each.addEventListener("contextrestored", startAgain);
    document.addEventListener("visibilitychange", startAgain);
  }

  invalidate() {
    this.#changed = true;
    this.refresh();
  }

  /** @param {CanvasRenderingContext2D} context */
  render(context) {
    const { canvas, view } = this;
    if (!canvas.width || !canvas.height) return void (this.#bitmap.width = this.#spare.width = 0);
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
      for (const each of [bitmap, this.#spare]) Object.assign(each, { width, height });
      [this.#kept, this.#shown, this.#stale] = [view, null, [whole]];
      return true;
    }
    if (same(view, kept) || (view.scale !== kept.scale && this.#stale.length)) return false;
    [this.#bitmap, this.#spare] = [this.#spare, bitmap];
    copy(contextOf(this.#bitmap), bitmap, kept, view);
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
    const boxes = still.marks.flatMap((marks, index) => differences(this.#still?.marks[index] ?? [], marks));
    this.#still = still;
    const changed = boxes.map((box) => grown(box, this.#overhang));
    if (changed.length <= FEW_CHANGES) return changed;
    const isAnotherPage = 2 * changed.length > still.marks.reduce((count, { length }) => count + length, 0);
    if (still.dragged || isAnotherPage) return [unionOf(changed)];
    this.#stale.unshift(unionOf(changed));
    return [];
  }

  get #overhang() {
    return (OVERHANG * devicePixelRatio) / this.#kept.scale;
  }

  /** Takes a frame's work off what is stale. */
  #nextStale() {
    /** @type {Box[]} */
    const next = [];
    for (let room = MARKS_A_FRAME; room > 0 && this.#stale.length;) {
      const pixels = pixelsOf(/** @type {Box} */ (this.#stale.shift()), this.#kept, this.#bitmap);
      if (!pixels) continue;
      const region = planeOf(pixels, this.#kept);
      const count = countIn(this.#still?.marks ?? [], region);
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
