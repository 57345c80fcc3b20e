/** The state that the parts of the board page share. */

import { Surface } from "../ink/surface.js";
import { Sketch } from "../live/sketch.js";
import { Fresh } from "./fresh.js";
import { readGraph } from "./graph.js";
import { paint } from "./paint.js";
import { anchorOf, compose, extentOf, strokesOf } from "./picture.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @import { Draft } from "../live/sketch.js"
 * @import { Part, Selection } from "./graph.js"
 * @import { Picture } from "./picture.js"
 * @import { Frame } from "../run/frames.js"
 *
 * @typedef {object} Options
 * @property {"handwriting" | "keypad"} weightInput
 * @property {boolean} nodeFill
 * @property {"drawn" | "fixed"} nodeSize
 * @property {boolean} fullScreen
 * @property {string} panel "matrix", or an algorithm's name
 * @typedef {"source" | "target" | "word"} Input
 * @typedef {{name: string, title: string, tab: string, needs: Input[], takes: Input[], weighs: boolean}} Algorithm
 * @typedef {object} Config
 * @property {string} title
 * @property {string} socket
 * @property {string} csrf
 * @property {boolean} readOnly
 * @property {Options} options
 * @property {string | null} shareUrl
 * @property {{name: string, title: string, group: string}[]} formats
 * @property {Algorithm[]} algorithms
 * @property {Record<Address, string>} urls
 * @typedef {"board" | "new" | "list" | "rename" | "run" | "export" | "open" | "options" | "share" | "trainer"} Address
 */

const LARGEST_FIT = 2;
/** The radius on screen, in pixels, past which fitting does not enlarge the usual node. */
const LARGEST_NODE = 120;

/** The event that forces a graph type. @param {string} graphType "auto", or like "weighted-directed" @returns {Draft} */
export function kindEvent(graphType) {
  if (graphType === "auto") return { type: "kind", directed: null, weighted: null };
  return { type: "kind", directed: graphType.endsWith("-directed"), weighted: graphType.startsWith("weighted") };
}

/** Fires "graph" when the interpretation may have changed, "picture" when the canvas has, "options" and "step". */
export class Board extends EventTarget {
  showInk = false;
  /** What the eraser has touched, while it is still down; see `erasableAt`. @type {Set<string>} */
  erasing = new Set();
  /** @type {{nodes: string[], dx: number, dy: number} | null} */
  drag = null;
  /** A selection that the user has tapped away. @type {Selection | undefined} */
  dismissed;
  /** The ids of the parts that the matrix points at. @type {string[]} */
  highlighted = [];
  /** The id of the part being corrected. @type {string | null} */
  editing = null;
  /** The id of the edge that an error is about. @type {string | null} */
  blamed = null;
  /** The step of an algorithm being shown. @type {Frame | null} */
  frame = null;
  /** Gives the unfinished stroke. @type {() => Point[] | null} */
  wet = () => null;
  fresh = new Fresh(() => this.recompose());
  /** @type {Picture | null} */
  #picture = null;

  /** @param {Config} config @param {HTMLCanvasElement} canvas */
  constructor(config, canvas) {
    super();
    this.config = config;
    this.options = config.options;
    this.sketch = new Sketch(config.socket);
    this.graph = readGraph(this.sketch.items);
    this.surface = new Surface(canvas, (context) => paint(context, this));
    this.sketch.addEventListener("points", () => this.surface.invalidate());
    this.sketch.addEventListener("change", () => {
      this.graph = readGraph(this.sketch.items);
      this.recompose();
      this.dispatchEvent(new Event("graph"));
    });
  }

  /** The one that the panel shows, if any. */
  get algorithm() {
    return this.config.algorithms.find(({ name }) => name === this.options.panel);
  }

  get picture() {
    return (this.#picture ??= compose(this));
  }

  /** Call after changing anything that the picture is made from. */
  recompose() {
    this.#picture = null;
    this.surface.invalidate();
    this.dispatchEvent(new Event("picture"));
  }

  /** Adds events as one undoable step. @param {Draft[]} drafts @param {string} [group] */
  edit(drafts, group) {
    this.sketch.add(drafts, group);
    this.keepAddress();
  }

  /** Whether the server cannot answer just now. */
  get offline() {
    return this.sketch.connection === "offline";
  }

  /** Makes a reload come back to this board, and not to a new one. */
  keepAddress() {
    if (location.pathname !== this.config.urls.board) history.replaceState(null, "", this.config.urls.board);
  }

  /** The part with this id, where it is now shown. @param {string} id @returns {Part | undefined} */
  find(id) {
    const { nodes, edges, unread } = this.picture;
    return [...nodes, ...edges, ...unread].find((part) => part.id === id);
  }

  /** Whether the user may still be drawing a part. @param {Part} part */
  isWet(part) {
    return strokesOf(part).some((id) => this.fresh.isWet(id));
  }

  /** @param {string[]} ids */
  highlight(ids) {
    this.highlighted = ids;
    this.surface.invalidate();
  }

  /** Points at the edge that an error is about. @param {string | null} id */
  blame(id) {
    this.blamed = id;
    if (id) this.reveal(id);
    this.surface.invalidate();
  }

  /** Pans, if need be, to a part. @param {string} id */
  reveal(id) {
    const part = this.find(id);
    const box = part && anchorOf(this.picture, part);
    if (box && !this.surface.shows(box)) this.surface.centre(box);
  }

  /** Fills the view with the drawing. */
  fit() {
    const box = extentOf(this.picture);
    if (box) this.surface.fit(box, Math.min(LARGEST_FIT, LARGEST_NODE / this.picture.unit));
  }

  /** Brings the whole drawing into view, unless it is already. */
  keepInView() {
    const box = extentOf(this.picture);
    if (box && !this.surface.shows(box)) this.surface.fit(box, Math.max(1, this.surface.scale));
  }
}
