/** The canvas of every page: a pannable, zoomable view of a plane, repainted from vectors at full resolution. */

import { centreOf, clamp } from "./geometry.js";

/**
 * @import { Box, Point } from "./geometry.js"
 * @typedef {{scale: number, x: number, y: number}} View a point p of the plane is at p × scale + (x, y)
 */

const MIN_SCALE = 0.02;
const MAX_SCALE = 8;
/** The share of the canvas left free on each side. */
const FIT_MARGIN = 0.07;

/** Fires "view" after a pan or zoom, and "resize". */
export class Surface extends EventTarget {
  scale = 1;
  /** Where the plane's origin lies on the canvas, in CSS pixels. */
  origin = [0, 0];
  /** The height of a strip along the top that controls cover, which fitting leaves free. */
  covered = 0;
  #frame = 0;
  #painted = false;
  #paint;

  /** @param {HTMLCanvasElement} canvas @param {(context: CanvasRenderingContext2D) => void} paint in plane units */
  constructor(canvas, paint) {
    super();
    this.canvas = canvas;
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    this.#paint = paint;
    new ResizeObserver(() => this.#resize()).observe(canvas);
    watchPixelRatio(() => this.invalidate());
  }

  /** Repaints at the next frame. */
  invalidate() {
    this.refresh();
  }

  /** The same, when only the view or an unfinished stroke has changed. */
  refresh() {
    this.#frame ||= requestAnimationFrame(() => this.repaint());
  }

  /** @param {Point} point on the canvas */
  toPlane([x, y]) {
    return [(x - this.origin[0]) / this.scale, (y - this.origin[1]) / this.scale];
  }

  /** @param {Point} point in the plane */
  toScreen([x, y]) {
    return [x * this.scale + this.origin[0], y * this.scale + this.origin[1]];
  }

  /** @param {Box} box in the plane @returns {Box} */
  boxOnScreen(box) {
    const [left, top] = this.toScreen([box.left, box.top]);
    const [right, bottom] = this.toScreen([box.right, box.bottom]);
    return { left, top, right, bottom };
  }

  /** Whether all of a box of the plane is in view. @param {Box} box */
  shows(box) {
    const { left, top, right, bottom } = this.boxOnScreen(box);
    return left >= 0 && top >= 0 && right <= this.width && bottom <= this.height;
  }

  /** @param {number} dx @param {number} dy in CSS pixels */
  pan(dx, dy) {
    this.origin = [this.origin[0] + dx, this.origin[1] + dy];
    this.refresh();
    this.dispatchEvent(new Event("view"));
  }

  /** @param {number} factor @param {Point} [about] the point of the canvas that stays put */
  zoom(factor, about = [this.width / 2, this.height / 2]) {
    const held = this.toPlane(about);
    this.scale = clamp(this.scale * factor, MIN_SCALE, MAX_SCALE);
    this.#bring(held, about);
  }

  /** Centres a box of the plane, as large as fits. @param {Box} box @param {number} largest scale */
  fit(box, largest) {
    this.scale = scaleToFit(box, this.width, this.height - this.covered, largest);
    this.centre(box);
  }

  /** @param {Box} box in the plane */
  centre(box) {
    this.#bring(centreOf(box), [this.width / 2, (this.height + this.covered) / 2]);
  }

  /** @param {Point} point in the plane @param {Point} to on the canvas */
  #bring(point, to) {
    const [x, y] = this.toScreen(point);
    this.pan(to[0] - x, to[1] - y);
  }

  #resize() {
    const changed = this.width !== this.canvas.clientWidth || this.height !== this.canvas.clientHeight;
    this.width = this.canvas.clientWidth;
    this.height = this.canvas.clientHeight;
    if (changed) this.dispatchEvent(new Event("resize"));
    if (changed || !this.#painted) this.repaint();
  }

  /** Repaints now. */
  repaint() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#painted = true;
    const { canvas } = this;
    const [width, height] = [this.width, this.height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.render(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")));
  }

  /** From the plane to the canvas's own pixels. @returns {View} */
  get view() {
    const [x, y] = this.origin.map((length) => Math.round(length * devicePixelRatio));
    return { scale: this.scale * devicePixelRatio, x, y };
  }

  /** Makes one frame. @param {CanvasRenderingContext2D} context */
  render(context) {
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    inView(context, this.view, this.#paint);
  }
}

/** The scale at which a box fills a view. @param {Box} box @param {number} width @param {number} height @param {number} largest */
export function scaleToFit({ left, top, right, bottom }, width, height, largest) {
  const tight = Math.min(width / (right - left || 1), height / (bottom - top || 1));
  return clamp(tight * (1 - 2 * FIT_MARGIN), MIN_SCALE, largest);
}

/** @param {() => void} changed is called whenever `devicePixelRatio` has */
export function watchPixelRatio(changed) {
  const again = () => {
    changed();
    watchPixelRatio(changed);
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", again, { once: true });
}

/**
 * Has something painted in the plane's units.
 * @template T
 * @param {CanvasRenderingContext2D} context @param {View} view @param {(context: CanvasRenderingContext2D) => T} paint
 */
export function inView(context, { scale, x, y }, paint) {
  context.save();
  context.setTransform(scale, 0, 0, scale, x, y);
  context.lineCap = context.lineJoin = "round";
  const result = paint(context);
  context.restore();
  return result;
}
