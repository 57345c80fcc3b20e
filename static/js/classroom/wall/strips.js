/**
 * The canvases that lie over the wall, each with the boards of one row. A canvas is a layer that the browser sorts at
 * every change, so there are few, and they are moved from row to row, which repaints nothing.
 */

import { el } from "../../lib/dom.js";

export class Strips {
  /** @type {HTMLCanvasElement[]} */
  #canvases = [];
  /** By the number of their canvas. @type {Map<number, {picture: ImageBitmap, top: number}>} */
  #waiting = new Map();
  #isTicking = false;
  #list;

  /** @param {HTMLElement} list of the rows */
  constructor(list) {
    this.#list = list;
  }

  /**
   * Shows one picture in each frame, since the browser may have to copy it.
   * @param {number} index of a canvas @param {ImageBitmap} picture @param {number} top in the list, in device pixels
   */
  put(index, picture, top) {
    this.#waiting.get(index)?.picture.close();
    this.#waiting.set(index, { picture, top });
    if (this.#isTicking) return;
    this.#isTicking = true;
    // The next frame is left to the seats, which change just before the boards.
    requestAnimationFrame(() => requestAnimationFrame(() => this.#tick()));
  }

  /** Shows all that are waiting. */
  flush() {
    while (this.#waiting.size) this.#showNext();
  }

  /** Takes every canvas out of view until its next picture. */
  clear() {
    this.#canvases.forEach(({ style }) => style.removeProperty("transform"));
    for (const { picture } of this.#waiting.values()) picture.close();
    this.#waiting.clear();
  }

  #tick() {
    if (this.#waiting.size) this.#showNext();
    this.#isTicking = this.#waiting.size > 0;
    if (this.#isTicking) requestAnimationFrame(() => this.#tick());
  }

  #showNext() {
    const [[index, { picture, top }]] = this.#waiting;
    this.#waiting.delete(index);
    const canvas = (this.#canvases[index] ??= this.#list.appendChild(el("canvas", { "aria-hidden": "true" })));
    const { width, height } = picture;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(picture);
    const [across, down, y] = [width, height, top].map((pixels) => `${pixels / devicePixelRatio}px`);
    Object.assign(canvas.style, { width: across, height: down, transform: `translateY(${y})` });
  }
}
