/** A surface for full pages. What is finished is kept as a bitmap, and only what changes or comes near the view is painted. */

import { remembered, same } from "../lib/memo.js";
import { grown, meet, unionOf } from "./geometry.js";
import { Surface, inView } from "./surface.js";

/**
 * @import { Box } from "./geometry.js"
 * @import { View } from "./surface.js"
 * @typedef {{key: string, box: Box, look: unknown}} Mark
 *   One thing on the page. It is painted inside `box`, and again whenever its `look`, which is plain data, differs.
 * @typedef {object} Still
 * @property {Mark[][]} marks the same lists each time, in which new marks mostly come last
 * @property {(context: CanvasRenderingContext2D, marks: any, scale: number) => void} paint some of each list
 * @property {boolean} dragged what changes will change again in the next frame, and must be seen to at once
 */

/** A zoom paints so many marks at once. More take several frames, and the old picture stands in meanwhile. */
const FEW_MARKS = 120;
/** What is stale is painted in patches of so many marks. */
const MARKS_A_PATCH = 40;
/** No patch is begun later in a frame than this, or than the second while the view moves. The browser's part comes on top. */
const [PAINTING_MS, PASSING_MS] = [5, 2];
/** In screen pixels: how far the bitmap reaches beyond the view, and how far the view pans before the bitmap follows. */
const [MARGIN, SLACK] = [192, 128];
/** During a zoom, the bitmap of a full page stands in until the zoom rests so long, or has enlarged it so many times. */
const [ZOOM_REST_MS, MOST_ENLARGED] = [150, 2];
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

/**
 * Replaces a canvas's picture by another's, seen from elsewhere, or lays that over it.
 * @param {CanvasRenderingContext2D} context @param {HTMLCanvasElement} picture @param {View} from @param {View} to
 * @param {"copy" | "source-over"} [manner]
 */
function copy(context, picture, from, to, manner = "copy") {
  const factor = to.scale / from.scale;
  const [left, top] = [to.x - from.x * factor, to.y - from.y * factor];
  context.globalCompositeOperation = manner;
  context.drawImage(picture, left, top, picture.width * factor, picture.height * factor);
  context.globalCompositeOperation = "source-over";
}

/** The strips that a rectangle leaves of a canvas. @param {number[]} pixels @param {HTMLCanvasElement} canvas */
function around([left, top, width, height], canvas) {
  const [right, bottom] = [left + width, top + height];
  return [
    [0, 0, left, canvas.height],
    [right, 0, canvas.width - right, canvas.height],
    [left, 0, width, top],
    [left, bottom, width, canvas.height - bottom],
  ].filter(([, , across, down]) => across > 0 && down > 0);
}

/** Where two lists of marks look different. @param {Mark[]} before @param {Mark[]} after */
function differences(before, after) {
  let aligned = 0;
  while (aligned < before.length && before[aligned].key === after[aligned]?.key) aligned++;
  const rest = new Map(before.slice(aligned).map((mark) => [mark.key, mark]));
  /** @type {Pick<Mark, "key" | "box">[]} */
  const changes = [];
  after.forEach((mark, index) => {
    const old = index < aligned ? before[index] : rest.get(mark.key);
    if (index >= aligned) rest.delete(mark.key);
    if (!old) changes.push(mark);
    else if (!same(old.look, mark.look)) changes.push({ key: mark.key, box: unionOf([old.box, mark.box]) });
  });
  return [...changes, ...rest.values()];
}

/** Marks have many shapes, and a search through their boxes alone is several times as quick. */
const boxesOf = remembered((/** @type {Mark[]} */ marks) => marks.map(({ box }) => box));

/** Those of some marks that meet a region. @param {Mark[]} marks @param {Box} region */
function meeting(marks, region) {
  const boxes = boxesOf(marks);
  const met = [];
  for (let index = 0; index < boxes.length; index++) if (meet(boxes[index], region)) met.push(marks[index]);
  return met;
}

/** @param {Mark[][]} lists */
const countOf = (lists) => lists.reduce((count, { length }) => count + length, 0);

export class LayeredSurface extends Surface {
  #bitmap = document.createElement("canvas");
  /** Takes its place at a move: a canvas that is drawn onto itself is first copied. */
  #spare = document.createElement("canvas");
  /** The bitmap's. @type {View} */
  #kept = { scale: 1, x: 0, y: 0 };
  /** The canvas's, at the last frame. @type {View | null} */
  #shown = null;
  /** The view's scale, and since when it has had it. */
  #zoom = { scale: 1, since: 0 };
  /** Where the bitmap is out of date, in the plane. @type {Box[]} */
  #stale = [];
  /** Where the last frame had anything on top of the bitmap. @type {Box[]} */
  #wet = [];
  /** The keys of the marks that a drag has changed. Until it ends, they are painted under the bitmap and not in it. */
  #lifted = new Set();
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
    const seen = planeOf([0, 0, canvas.width, canvas.height], view);
    const [kept, changes] = [this.#kept, this.#changed ? this.#takeChanges() : []];
    const painted = this.#follow(view, seen) ? [seen] : changes;
    for (const box of painted) this.#paint(box);
    const until = performance.now() + (same(view, this.#shown) ? PAINTING_MS : PASSING_MS);
    painted.push(...this.#paintStale(grown(seen, -0.5 / view.scale), until));
    if (kept === this.#kept && performance.now() < until) this.#paintStale(this.#covered, until);
    this.#show(context, view, [...painted, ...this.#wet]);
    this.#wet = inView(context, view, this.#paintWet).map((box) => grown(box, OVERHANG / this.scale));
    if (this.#stale.length || view.scale !== this.#kept.scale) this.refresh();
  }

  /** Brings the canvas up to date with the bitmap. @param {CanvasRenderingContext2D} context @param {View} view @param {Box[]} changes */
  #show(context, view, changes) {
    const [kept, isMoved] = [this.#kept, !same(view, this.#shown)];
    this.#shown = view;
    if (this.#lifted.size) {
      const lifted = this.#still?.marks.map((marks) => marks.filter(({ key }) => this.#lifted.has(key)));
      context.clearRect(0, 0, this.canvas.width, this.canvas.height);
      inView(context, view, () => this.#still?.paint(context, lifted, this.scale));
      return copy(context, this.#bitmap, kept, view, "source-over");
    }
    if (isMoved || (view.scale !== kept.scale && changes.length)) return copy(context, this.#bitmap, kept, view);
    for (const pixels of changes.map((box) => pixelsOf(box, view, this.canvas))) {
      if (!pixels) continue;
      const [left, top, width, height] = pixels;
      context.clearRect(...pixels);
      context.drawImage(this.#bitmap, left + kept.x - view.x, top + kept.y - view.y, width, height, ...pixels);
    }
  }

  /** What the bitmap has room for, in the plane. */
  get #covered() {
    return planeOf([0, 0, this.#bitmap.width, this.#bitmap.height], this.#kept);
  }

  /**
   * Centres the bitmap on a view, if it is time to, and notes what it then lacks.
   * @param {View} view @param {Box} seen in that view @returns {boolean} whether it is now blank, and to be painted at once
   */
  #follow(view, seen) {
    const [kept, { canvas }, margin] = [this.#kept, this, Math.round(MARGIN * devicePixelRatio)];
    const [width, height] = [canvas.width + 2 * margin, canvas.height + 2 * margin];
    const centred = { scale: view.scale, x: view.x + margin, y: view.y + margin };
    const [dx, dy] = [centred.x - kept.x, centred.y - kept.y];
    /** @param {number[]} pixels */
    const stripsAround = (pixels) => around(pixels, this.#bitmap).map((strip) => planeOf(strip, centred));
    if (view.scale !== this.#zoom.scale) this.#zoom = { scale: view.scale, since: performance.now() };
    const zoomed = view.scale !== kept.scale && this.#marksIn(seen).flat();
    const isResized = this.#bitmap.width !== width || this.#bitmap.height !== height;
    if (isResized || (zoomed && zoomed.length <= FEW_MARKS)) {
      if (isResized) for (const each of [this.#bitmap, this.#spare]) Object.assign(each, { width, height });
      else contextOf(this.#bitmap).clearRect(0, 0, width, height);
      [this.#kept, this.#shown] = [centred, null];
      this.#stale = stripsAround([margin, margin, canvas.width, canvas.height]);
      return true;
    }
    if (zoomed ? this.#standsIn(zoomed, seen) : Math.max(Math.abs(dx), Math.abs(dy)) <= SLACK * devicePixelRatio) return false;
    [this.#bitmap, this.#spare] = [this.#spare, this.#bitmap];
    copy(contextOf(this.#bitmap), this.#spare, kept, centred);
    [this.#kept, this.#shown] = [centred, null];
    if (zoomed) this.#stale = [this.#covered];
    else this.#stale.push(...stripsAround([dx, dy, width, height]));
    return false;
  }

  /** Whether the bitmap will do for now, at another scale than its own. @param {Mark[]} marks in view @param {Box} seen */
  #standsIn(marks, seen) {
    const [{ scale, since }, covered] = [this.#zoom, this.#covered];
    if (performance.now() - since > ZOOM_REST_MS) return false;
    const isUnfinished = this.#stale.some((box) => meet(box, seen) && meet(box, covered));
    return isUnfinished || (scale <= MOST_ENLARGED * this.#kept.scale && marks.every(({ box }) => meet(box, covered)));
  }

  /** Notes where the page has changed. @returns {Box[]} the places that cannot wait for a later frame */
  #takeChanges() {
    this.#changed = false;
    const still = this.#compose();
    const [lifted, isDropped] = [this.#lifted, !still.dragged && this.#lifted.size > 0];
    let changes = still.marks.flatMap((marks, index) => differences(this.#still?.marks[index] ?? [], marks));
    this.#still = still;
    if (still.dragged) {
      changes = changes.filter(({ key }) => !lifted.has(key));
      for (const { key } of changes) lifted.add(key);
    } else if (isDropped) {
      changes = [...changes, ...still.marks.flat().filter(({ key }) => lifted.has(key))];
      lifted.clear();
      this.#shown = null;
    }
    const changed = changes.map(({ box }) => grown(box, this.#overhang));
    if (changed.length <= FEW_CHANGES) return changed;
    const isAnotherPage = 2 * changed.length > countOf(still.marks);
    if (still.dragged || isDropped || isAnotherPage) return [unionOf(changed)];
    this.#stale.unshift(unionOf(changed));
    return [];
  }

  get #overhang() {
    return (OVERHANG * devicePixelRatio) / this.#kept.scale;
  }

  /** @param {Box} box of the plane */
  #marksIn(box) {
    const region = grown(box, this.#overhang);
    const met = this.#still?.marks.map((marks) => meeting(marks, region)) ?? [];
    return this.#lifted.size ? met.map((marks) => marks.filter(({ key }) => !this.#lifted.has(key))) : met;
  }

  /** Paints what is stale in a region, as time allows. @param {Box} wanted @param {number} until @returns {Box[]} where */
  #paintStale(wanted, until) {
    this.#stale = this.#stale.filter((box) => pixelsOf(box, this.#kept, this.#bitmap));
    /** @type {Box[]} */
    const painted = [];
    while (!painted.length || performance.now() < until) {
      const index = this.#stale.findIndex((box) => meet(box, wanted));
      const pixels = index >= 0 && pixelsOf(this.#stale.splice(index, 1)[0], this.#kept, this.#bitmap);
      if (!pixels) break;
      const region = planeOf(pixels, this.#kept);
      const marks = this.#marksIn(region);
      if (countOf(marks) > MARKS_A_PATCH && Math.max(pixels[2], pixels[3]) > SMALLEST_PATCH) {
        this.#stale.unshift(...halvesOf(pixels).map((half) => planeOf(half, this.#kept)));
      } else {
        this.#paint(region, marks);
        painted.push(region);
      }
    }
    return painted;
  }

  /** @param {Box} box of the plane @param {Mark[][]} [marks] those in it, if they are known */
  #paint(box, marks) {
    const [context, view] = [contextOf(this.#bitmap), this.#kept];
    const pixels = pixelsOf(box, view, this.#bitmap);
    if (!pixels) return;
    const met = marks ?? this.#marksIn(planeOf(pixels, view));
    context.save();
    context.beginPath();
    context.rect(...pixels);
    context.clip();
    context.clearRect(...pixels);
    inView(context, view, () => this.#still?.paint(context, met, view.scale / devicePixelRatio));
    context.restore();
  }
}
