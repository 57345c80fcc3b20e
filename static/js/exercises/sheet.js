/** An exercise on a fixed graph, answered with marks on it or in a table beside it. */

import { Board } from "../board/board.js";
import { targetAt, tracedEdges } from "../board/hit.js";
import { boxOf, sizeOf } from "../ink/geometry.js";
import { Pointers, TAP_SLOP } from "../ink/pointers.js";
import { enableControls } from "../lib/controls.js";
import { button, byId, onClick, pageConfig, part } from "../lib/dom.js";
import { keepTelling } from "../lib/http.js";
import { showStatus } from "../live/status.js";
import { Cells } from "./cells.js";
import { markedFrame } from "./marks.js";
import { showVerdict } from "./verdict.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @import { Gesture, Press } from "../ink/pointers.js"
 * @import { Exercise } from "./marks.js"
 * @import { UnsentMarks } from "./unsent.js"
 */

/** In screen pixels. */
const REACH = 22;
const RETRY_MS = 3000;

export class Sheet {
  /** @type {Exercise} */
  exercise = pageConfig().exercise;
  board = new Board(pageConfig(), byId("canvas", HTMLCanvasElement));
  marks = this.exercise.marks ?? [];
  #cells = this.exercise.table && new Cells(this.exercise.table);
  /** @type {Map<string, HTMLElement>} */
  #toggles = new Map();
  #changed = () => {};

  /** @param {string} [settled] what the status says while all is well */
  constructor(settled) {
    const { board } = this;
    let arrived = false;
    board.addEventListener("graph", () => {
      if (!arrived) board.fit();
      arrived = board.sketch.loaded;
    });
    board.surface.addEventListener("resize", () => board.fit());
    onClick("fit", () => board.fit());
    enableControls();
    showStatus(board.sketch, part("status"), settled);
    this.show(this.marks);
  }

  /** @param {string[]} marks */
  show(marks) {
    this.marks = marks;
    this.board.frame = markedFrame(this.exercise, marks);
    this.board.surface.invalidate();
    this.#cells?.show(marks);
    for (const [id, toggle] of this.#toggles) toggle.ariaPressed = String(marks.includes(id));
  }

  /** For a page that only watches. */
  enablePanning() {
    new Pointers(this.board.surface, { begin: () => null }, true);
  }

  /**
   * @param {(marks: string[]) => Promise<unknown>} send stores the marks so far
   * @param {UnsentMarks} unsent keeps them until it has
   * @returns {() => Promise<string[]>} gives the marks, once sending them has been tried
   */
  enableAnswering(send, unsent) {
    let failed = false;
    const tell = keepTelling(
      () => send(this.marks),
      () => this.marks,
      () => (failed = true),
    );
    const report = async () => {
      const sent = this.marks;
      failed = false;
      unsent.keep(sent);
      await tell();
      if (!failed && sent === this.marks) unsent.keep(null);
    };
    const retry = () => failed && this.board.sketch.connection === "online" && report();
    this.board.sketch.addEventListener("change", retry);
    setInterval(retry, RETRY_MS);
    this.#changed = report;
    this.#cells?.enable((cells) => this.#set(cells));
    for (const [id, name] of this.exercise.options)
      this.#toggles.set(
        id,
        button({}, () => this.#mark([id], !this.marks.includes(id)), name),
      );
    part("options").append(...this.#toggles.values());
    new Pointers(this.board.surface, { begin: (press) => this.#begin(press), tap: (at) => this.#tap(at) }, true);
    const left = unsent.read();
    this.show(left ?? this.marks);
    if (left) report();
    return () => report().then(() => this.marks);
  }

  /** @param {string[]} marks */
  #set(marks) {
    showVerdict("");
    this.show(marks);
    this.#changed();
  }

  /** @param {string[]} ids @param {boolean} marked */
  #mark(ids, marked) {
    const { single } = this.exercise;
    const others = single ? [] : this.marks.filter((id) => !ids.includes(id));
    this.#set(marked ? [...others, ...(single ? ids.slice(-1) : ids)] : others);
  }

  /** @param {Point} point */
  #tap(point) {
    const tapped = targetAt(this.board, point, REACH / this.board.surface.scale)?.part;
    if (tapped && this.#cells) this.#set(this.#cells.afterTap(tapped));
    else if (tapped && this.#toggles.has(tapped.id)) this.#mark([tapped.id], !this.marks.includes(tapped.id));
  }

  /** @param {Press} press @returns {Gesture} */
  #begin({ point, pointer }) {
    const { board } = this;
    const points = [point];
    /** @param {Point[] | null} stroke */
    const ink = (stroke) => {
      board.wet = () => stroke;
      board.surface.invalidate();
    };
    return {
      move: (more) => {
        points.push(...more);
        ink(points);
      },
      end: () => {
        ink(null);
        const box = boxOf(points);
        const isTap = sizeOf(box) * board.surface.scale < 2 * TAP_SLOP[pointer];
        const edges = board.picture.edges.filter(({ id }) => this.#toggles.has(id));
        if (isTap || !edges.length) return this.#tap([(box.left + box.right) / 2, (box.top + box.bottom) / 2]);
        const traced = tracedEdges(points, edges, board.picture.unit);
        if (traced.length) this.#mark(traced, true);
      },
      cancel: () => ink(null),
    };
  }
}
