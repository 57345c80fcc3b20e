/** The state that the parts of the Symbols page share: the ink in view, and what the server takes it for. */

import { boxOf } from "../ink/geometry.js";
import { Surface } from "../ink/surface.js";
import { Pen } from "../live/pen.js";
import { Sketch } from "../live/sketch.js";
import { Guides } from "./guides.js";
import { paint } from "./paint.js";

/**
 * @import { Point } from "../ink/geometry.js"
 *
 * @typedef {{points: Point[], style: "solid" | "dashed" | "filled"}} Line
 * @typedef {{text: string, x: number, y: number, size: number}} Caption
 * @typedef {object} Candidate A trained class has a `picture`; a geometric reading has the fields after it.
 * @property {string} label
 * @property {string} name
 * @property {number} confidence
 * @property {Point[][]} [picture]
 * @property {Line[]} [lines]
 * @property {Caption[]} [captions]
 * @property {{title: string, kind: string, strokes: number[]}[]} [components]
 * @property {{constraint: string, components: string[], message: string}[]} [failures]
 * @property {Record<string, string>} [attributes]
 * @property {string | null} [sidc]
 * @typedef {{strokes: number[], unknown: boolean, candidates: Candidate[], reading: number | null}} Found
 * @typedef {{strokes: string[], value: {symbols: Found[], message: string | null}}} Answer
 * @typedef {{name: string, picture: Point[][] | null, label: string | null, keywords: string}} Class
 * @typedef {{title: string, tip: string, classes: Class[]}} Group
 * @typedef {object} Config
 * @property {string} socket
 * @property {string} csrf
 * @property {"shapes" | "coa" | "described" | "trained" | "taught"} kind
 * @property {string | null} own the id of the vocabulary, if it is the user's
 * @property {string} edition of the vocabulary that `groups` pictures
 * @property {Group[]} groups
 * @property {Record<string, string[]>} labels those of each vocabulary that the user can teach
 * @property {{teach: string, guide: string, open: string}} urls
 */

const LARGEST_FIT = 2;

/** Fires "change". */
export class Desk extends EventTarget {
  /** The strokes in view, by id, in the order of drawing. @type {Map<string, Point[]>} */
  ink = new Map();
  /** What the eraser has touched, while it is still down. @type {Set<string>} */
  erasing = new Set();
  /** @type {Answer | undefined} */
  #guess;
  /** The symbol and the candidate that the user tapped, until the next answer. */
  #picked = /** @type {{answer?: Answer, symbol: number, rank: number | null}} */ ({ symbol: 0, rank: null });

  /** @param {Config} config @param {HTMLCanvasElement} canvas */
  constructor(config, canvas) {
    super();
    this.config = config;
    this.guides = new Guides(config.urls.guide);
    this.guides.addEventListener("change", () => this.update());
    this.sketch = new Sketch(config.socket);
    this.surface = new Surface(canvas, (context) => paint(context, this));
    this.pen = new Pen(this.sketch, this.surface, (stroke, group) => this.sketch.add([stroke], group));
    this.sketch.addEventListener("points", () => this.surface.invalidate());
    this.sketch.addEventListener("change", () => this.update());
    this.sketch.addEventListener("guess", (event) => {
      const { stroke, value } = /** @type {CustomEvent} */ (event).detail;
      this.#guess = { strokes: [...(this.sketch.items.get("answer")?.strokes ?? []), stroke], value };
      this.update();
    });
  }

  /** A guess stands until its stroke has its own answer. @returns {Answer | undefined} */
  get answer() {
    return this.#guess ?? (this.ink.size ? this.sketch.items.get("answer") : undefined);
  }

  /** The symbols, except those that have since lost a stroke. */
  get symbols() {
    const { answer } = this;
    const whole = (/** @type {Found} */ symbol) => symbol.strokes.every((index) => this.stroke(index));
    return answer?.value.symbols.filter(whole) ?? [];
  }

  /** The symbol in the panel: the one that was tapped, or else drawn on last. @returns {Found | undefined} */
  get symbol() {
    const { symbols, answer } = this;
    if (this.#picked.answer === answer) return symbols[this.#picked.symbol];
    return symbols.find(({ strokes }) => strokes.includes((answer?.strokes.length ?? 0) - 1)) ?? symbols.at(-1);
  }

  /** The candidate whose clean drawing and reasons are shown. @param {Found} [symbol] @returns {Candidate | undefined} */
  readingOf(symbol) {
    const rank = this.#picked.answer === this.answer && symbol === this.symbol ? this.#picked.rank : symbol?.reading;
    return symbol?.candidates[rank ?? -1];
  }

  /** @param {number} index in the answer @returns {Point[] | undefined} */
  stroke(index) {
    const { answer } = this;
    const unfinished = answer === this.#guess && index + 1 === answer?.strokes.length;
    return this.ink.get(answer?.strokes[index] ?? "") ?? ((unfinished && this.pen.wet) || undefined);
  }

  /** @param {Found} symbol @param {number | null} rank of one of its candidates */
  pick(symbol, rank) {
    this.#picked = { answer: this.answer, symbol: this.symbols.indexOf(symbol), rank };
    this.update();
  }

  /** Call after changing anything that is shown. */
  update() {
    const { history, outbox } = this.sketch;
    const erased = new Set(history.active.flatMap((event) => (event.type === "erase" ? event.strokes : [])));
    const strokes = history.active.filter(({ type, id }) => type === "stroke" && !erased.has(id));
    this.ink = new Map(strokes.map(({ id, points }) => [id, points]));
    const guessed = this.#guess?.strokes.at(-1) ?? "";
    const pending = outbox.events.some(({ id }) => id === guessed) || (this.pen.wet && !this.ink.has(guessed));
    if (!pending) this.#guess = undefined;
    this.surface.invalidate();
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Iterable<string>} strokes */
  erase(strokes) {
    const ids = [...strokes];
    if (ids.length) this.sketch.add([{ type: "erase", strokes: ids }]);
  }

  /** Has the ink read again, by redoing what is not undone: the vocabulary may have changed since it was drawn. */
  reread() {
    const [id] = this.ink.keys();
    if (id) this.sketch.add([{ type: "redo", targets: [id] }]);
  }

  /** @param {boolean} [always] or else only if some ink is out of view */
  fit(always) {
    if (!this.ink.size) return;
    const box = boxOf([...this.ink.values()].flat());
    if (always || !this.surface.shows(box)) this.surface.fit(box, always ? LARGEST_FIT : 1);
  }
}
