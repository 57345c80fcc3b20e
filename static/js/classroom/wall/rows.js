/** Lays the tiles out in rows, and keeps track of which rows are near the view and need their strip of boards. */

import { clamp } from "../../ink/geometry.js";
import { watchPixelRatio } from "../../ink/surface.js";
import { el } from "../../lib/dom.js";
import { same } from "../../lib/memo.js";
import { Strips } from "./strips.js";

/**
 * @typedef {{lefts: number[], width: number, height: number, ratio: number, strips: number}} Layout
 *   Where a row's boards begin and how large each is, in device pixels, of which `ratio` make a CSS pixel.
 *   At most `strips` rows are near.
 * @typedef {{layout: Layout, near: number[], middle: number}} View `middle` is that of the window, in rows
 * @typedef {{row: number, layout: Layout, picture: ImageBitmap}} Strip
 */

/** More tiles than this are smaller. */
const FEW = 16;
/** The height of the rows that are near, in that of the window. */
const NEAR = 2;

export class Rows {
  /** An empty row, in which the style sheet makes the columns. */
  #ruler = el("div", { class: "tile-row" });
  /** @type {HTMLElement[]} */
  #rows = [];
  /** @type {HTMLElement[]} */
  #tiles = [];
  /** From the top of one row to that of the next, in CSS pixels. */
  #pitch = 0;
  /** @type {View | undefined} */
  #view;
  #list;
  #strips;
  #viewed;

  /** @param {HTMLElement} list @param {(view: View) => void} viewed is told which strips to send to `show` */
  constructor(list, viewed) {
    this.#list = list;
    this.#strips = new Strips(list);
    this.#viewed = viewed;
    list.append(this.#ruler);
    new ResizeObserver(() => this.#arrange()).observe(this.#ruler);
    watchPixelRatio(() => this.#arrange());
    addEventListener("resize", () => this.#arrange());
    addEventListener("scroll", () => this.#view && this.#follow(this.#view.layout));
  }

  /** Boards and names change places in the same frame. @param {HTMLElement[]} tiles in order @param {Strip[]} strips */
  fill(tiles, strips) {
    this.#tiles = tiles;
    this.#list.classList.toggle("many", tiles.length > FEW);
    this.#strips.clear();
    this.#arrange();
    for (const strip of strips) this.show(strip);
    this.#strips.flush();
  }

  /** @param {Strip} strip */
  show({ row, layout, picture }) {
    if (!this.#view?.near.includes(row) || !same(layout, this.#view.layout)) return picture.close();
    this.#strips.put(row % layout.strips, picture, Math.round(row * this.#pitch * layout.ratio));
  }

  #arrange() {
    const { gridTemplateColumns, columnGap } = getComputedStyle(this.#ruler);
    const [columns, gap] = [gridTemplateColumns.split(" ").length, parseFloat(columnGap)];
    this.#distribute(columns);
    const board = this.#tiles[0]?.querySelector("a")?.getBoundingClientRect();
    if (!board) return;
    const { width, height } = this.#list.getBoundingClientRect();
    this.#pitch = (height + gap) / this.#rows.length;
    const pixels = (/** @type {number} */ length) => Math.round(length * devicePixelRatio);
    const layout = {
      lefts: Array.from({ length: columns }, (_, index) => pixels((index * (width + gap)) / columns)),
      width: pixels(board.width),
      height: pixels(board.height),
      ratio: devicePixelRatio,
      strips: Math.ceil((NEAR * document.documentElement.clientHeight) / this.#pitch) + 2,
    };
    if (!same(layout, this.#view?.layout)) this.#strips.clear();
    this.#follow(layout);
  }

  /** Moves only the tiles that are out of place. @param {number} columns */
  #distribute(columns) {
    const [count, focused] = [Math.ceil(this.#tiles.length / columns), document.activeElement];
    while (this.#rows.length < count) {
      const row = el("div", { class: "tile-row" });
      (this.#rows.at(-1) ?? this.#ruler).after(row);
      this.#rows.push(row);
    }
    for (const row of this.#rows.splice(count)) row.remove();
    this.#rows.forEach((row, index) => {
      const tiles = this.#tiles.slice(index * columns, (index + 1) * columns);
      for (const old of [...row.children]) if (!tiles.some((tile) => tile === old)) old.remove();
      let there = row.firstElementChild;
      for (const tile of tiles) {
        if (there === tile) there = there.nextElementSibling;
        else row.insertBefore(tile, there);
      }
    });
    if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
  }

  /** @param {Layout} layout */
  #follow(layout) {
    const length = Math.min(layout.strips, this.#rows.length);
    const middle = (innerHeight / 2 - this.#list.getBoundingClientRect().top) / this.#pitch;
    const first = clamp(Math.round(middle - length / 2), 0, this.#rows.length - length);
    const view = { layout, near: Array.from({ length }, (_, index) => first + index), middle };
    if (!same([view.layout, view.near], [this.#view?.layout, this.#view?.near])) this.#viewed((this.#view = view));
  }
}
