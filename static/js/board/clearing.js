/** Finds a place for a hint or a message where it covers neither the drawing nor a control. */

import { between, boundsOf, boxAround, distance, grown, meet } from "../ink/geometry.js";
import { boxOfNote } from "./notes/notes.js";
import { anchorOf, spanOf } from "./picture.js";

/**
 * @import { Box, Point } from "../ink/geometry.js"
 * @import { Board } from "./board.js"
 */

// In screen pixels.
const CELL = 12;
const MARGIN = 8;
const GAP = 6;

/** The canvas as a grid of cells that are free or taken. */
export class Clearing {
  #surface;
  #columns;
  #taken;

  /** @param {Board} board */
  constructor({ surface, picture }) {
    this.#surface = surface;
    this.#columns = Math.ceil(surface.width / CELL) + 1;
    this.#taken = new Uint8Array(this.#columns * (Math.ceil(surface.height / CELL) + 1));
    const window = { left: 0, top: 0, right: surface.width, bottom: surface.height };
    const lines = [
      ...picture.edges.map(({ path }) => path),
      ...[...picture.ink.values()].flatMap(({ raw, points }) => (raw ? [points] : [])),
      ...picture.notes.flatMap((note) => (note.type === "note" ? [note.points] : [])),
    ];
    for (const line of lines) {
      const box = surface.boxOnScreen(boundsOf(line));
      if (!meet(box, window)) continue;
      if (Math.min(box.right - box.left, box.bottom - box.top) < 3 * CELL) this.take(box);
      else this.#takeLine(line.map((point) => surface.toScreen(point)));
    }
    const boxes = [
      ...picture.nodes.map((node) => spanOf(picture, node)),
      ...picture.edges.map((edge) => anchorOf(picture, edge)),
      ...picture.notes.flatMap((note) => (note.type === "typed" ? [boxOfNote(note)] : [])),
    ];
    for (const box of boxes) this.take(surface.boxOnScreen(box));
    const { left, top } = surface.canvas.getBoundingClientRect();
    for (const control of document.querySelectorAll("[data-floats]")) {
      const { x, y, width, height } = control.getBoundingClientRect();
      if (width) this.take({ left: x - left, top: y - top, right: x - left + width, bottom: y - top + height });
    }
  }

  /** @param {Box} box on the canvas */
  take({ left, top, right, bottom }) {
    const [first, last] = [Math.max(left, 0), Math.min(right, this.#surface.width)].map((x) => Math.floor(x / CELL));
    const end = Math.min(bottom, this.#surface.height) / CELL;
    for (let row = Math.floor(Math.max(top, 0) / CELL); row <= end && first <= last; row++) {
      this.#taken.fill(1, row * this.#columns + first, row * this.#columns + last + 1);
    }
  }

  /** @param {Point[]} line on the canvas */
  #takeLine(line) {
    line.slice(1).forEach((to, index) => {
      const steps = Math.min(Math.ceil(distance(line[index], to) / CELL), this.#taken.length);
      for (let step = 0; step < steps; step++) this.take(boxAround(between(line[index], to, step / steps), 0, 0));
    });
  }

  /**
   * Takes the free place that is nearest to something.
   * @param {HTMLElement} element @param {Box} anchor on the canvas @returns {Point | null} its top left corner, if there is room
   */
  find({ offsetWidth: width, offsetHeight: height }, anchor) {
    const covered = this.#counter();
    const [across, down] = [width, height].map((length) => Math.ceil((length + GAP) / CELL));
    let best = { off: Infinity, left: MARGIN, top: MARGIN };
    for (let row = 1; row * CELL + height + MARGIN <= this.#surface.height; row++) {
      for (let column = 1; column * CELL + width + MARGIN <= this.#surface.width; column++) {
        const [left, top] = [column * CELL + GAP / 2, row * CELL + GAP / 2];
        const off = Math.hypot(
          left + width / 2 - (anchor.left + anchor.right) / 2,
          top + height / 2 - (anchor.top + anchor.bottom) / 2,
        );
        if (off < best.off && !covered(column, row, across, down)) best = { off, left, top };
      }
    }
    if (best.off === Infinity) return null;
    const { left, top } = best;
    this.take(grown({ left, top, right: left + width, bottom: top + height }, GAP));
    return [left, top];
  }

  /** Counts the taken cells of any rectangle at once, from running sums. */
  #counter() {
    const stride = this.#columns + 1;
    const sums = new Int32Array(stride * (this.#taken.length / this.#columns + 2));
    this.#taken.forEach((taken, index) => {
      const at = (Math.floor(index / this.#columns) + 1) * stride + (index % this.#columns) + 1;
      sums[at] = taken + sums[at - 1] + sums[at - stride] - sums[at - stride - 1];
    });
    /** @param {number} column @param {number} row @param {number} across @param {number} down */
    return (column, row, across, down) => {
      const [above, below] = [row * stride + column, (row + down) * stride + column];
      return sums[below + across] - sums[below] - sums[above + across] + sums[above];
    };
  }
}
