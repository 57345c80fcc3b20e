/** The state that the parts of the board page share. */

import { grown, unionOf } from "../ink/geometry.js";
import { LayeredSurface } from "../ink/layered.js";
import { same } from "../lib/memo.js";
import { toast } from "../lib/toast.js";
import { Sketch } from "../live/sketch.js";
import { Fresh } from "./fresh.js";
import { partOf, readGraph } from "./graph.js";
import { NOTE_EVENTS } from "./notes/notes.js";
import { Painter } from "./paint.js";
import { anchorOf, compose, extentOf, strokesOf } from "./picture.js";
import { paintWet } from "./wet.js";

/**
 * @import { Box, Point } from "../ink/geometry.js"
 * @import { Draft, NotePen } from "../live/sketch.js"
 * @import { Graph, Part, Selection } from "./graph.js"
 * @import { Move } from "./notes/notes.js"
 * @import { Picture } from "./picture.js"
 * @import { Frame } from "../run/frames.js"
 *
 * @typedef {object} Options
 * @property {"handwriting" | "keypad"} weightInput
 * @property {boolean} nodeFill
 * @property {"drawn" | "fixed"} nodeSize
 * @property {boolean} fullScreen
 * @property {boolean} folded whether the panel is
 * @property {string} panel "matrix", or an algorithm's name
 * @typedef {"source" | "target" | "word"} Input
 * @typedef {{name: string, title: string, tab: string, needs: Input[], takes: Input[], weighs: boolean}} Algorithm
 * @typedef {object} Config
 * @property {string} id of the sketch on show
 * @property {import("../book/book.js").BookConfig | null} book
 * @property {string} title
 * @property {string} socket
 * @property {string} csrf
 * @property {boolean} readOnly
 * @property {Options} options
 * @property {{clearance: number, leastRadius: number}} dragging see recognition/graphs/editing/moves.py
 * @property {string | null} shareUrl
 * @property {{name: string, title: string, group: string}[]} formats
 * @property {Algorithm[]} algorithms
 * @property {Record<Address, string>} urls
 * @typedef {"board" | "new" | "list" | "rename" | "run" | "export" | "open" | "options" | "share" | "trainer"} Address
 */

export const KEPT_OFFLINE = "Offline: the change is kept, and the graph follows when the connection is back.";
const LARGEST_FIT = 2;
/** The radius on screen, in pixels, past which fitting does not enlarge the usual node. */
const LARGEST_NODE = 120;
/** In usual node radii. */
const TAG_ROOM = 2;
/** A server that takes longer over an event is not waited for. */
const LATE_MS = 250;

/** The event that forces a graph type. @param {string} graphType "auto", or like "weighted-directed" @returns {Draft} */
export function kindEvent(graphType) {
  if (graphType === "auto") return { type: "kind", directed: null, weighted: null };
  return { type: "kind", directed: graphType.endsWith("-directed"), weighted: graphType.startsWith("weighted") };
}

/**
 * Fires "graph" when the interpretation may have changed, "subject" when what the panel is about has, "picture" when
 * the canvas has, "options", "step", and "verdict" on a guess at the next one.
 */
export class Board extends EventTarget {
  showInk = false;
  /** What the eraser has touched, while it is still down; see `erasableAt`. @type {Set<string>} */
  erasing = new Set();
  /** @type {Move | null} */
  drag = null;
  /** The lasso's line, while it is drawn. @type {Point[] | null} */
  loop = null;
  /** The ids of what the lasso took. @type {Set<string> | null} */
  lassoed = null;
  /** The ids of the nodes that someone else has selected, whose panel this one follows. @type {string[]} */
  followedPart = [];
  /** The id of the note that is being typed, which is empty for a new one. @type {string | null} */
  retyping = null;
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
  /** Its pen, if it is a note. @type {NotePen | undefined} */
  wetPen;
  fresh = new Fresh(() => this.recompose());
  /** @type {Picture | null} */
  #picture = null;
  /** @type {unknown[]} */
  #sources = [];
  /** The event that the server is to answer next. @type {{id?: string, timer?: number, late?: boolean}} */
  #awaited = {};

  /** @param {Config} config @param {HTMLCanvasElement} canvas @param {Sketch} [sketch] */
  constructor(config, canvas, sketch = new Sketch(config.socket)) {
    super();
    this.config = config;
    this.options = config.options;
    this.sketch = sketch;
    this.graph = readGraph(this.sketch.items);
    /** What the matrix and the algorithms take: the graph, or the part of it that is selected. */
    this.subject = this.graph;
    /** @type {LayeredSurface} */
    this.surface = new LayeredSurface(
      canvas,
      () => new Painter(this),
      (context) => paintWet(context, this),
    );
    this.addEventListener("page", () => {
      this.graph = readGraph(this.sketch.items);
      this.select([]);
    });
    this.sketch.addEventListener("points", () => this.surface.refresh());
    this.sketch.addEventListener("change", () => this.#follow());
  }

  /** Leaves the picture alone when nothing in it has changed, as when a note is acknowledged. */
  #follow() {
    const { items, history, outbox, connection } = this.sketch;
    this.#await(outbox.events[0]?.id);
    const unread = outbox.events.filter(({ type }) => !NOTE_EVENTS.includes(type));
    const sources = [items, items.revision, history.active, history.active.length, unread.length, connection];
    if (sources.some((source, index) => source !== this.#sources[index])) {
      this.#sources = sources;
      this.graph = readGraph(items);
      this.recompose();
    }
    this.dispatchEvent(new Event("graph"));
  }

  /** @param {string} [id] */
  #await(id) {
    if (id === this.#awaited.id) return;
    clearTimeout(this.#awaited.timer);
    const giveUp = () => {
      this.#awaited.late = true;
      this.recompose();
    };
    this.#awaited = id ? { id, timer: setTimeout(giveUp, LATE_MS) } : {};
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
    const [before, { part }] = [this.subject, this];
    this.subject = part.length ? partOf(this.graph, part) : this.graph;
    this.dispatchEvent(new Event("picture"));
    const essence = (/** @type {Graph} */ { nodes, edges, directed, weighted }) => [nodes, edges, directed, weighted];
    if (!same(essence(before), essence(this.subject))) this.dispatchEvent(new Event("subject"));
  }

  /** The ids of the nodes of `subject`, or none if it is the whole graph. One node alone is selected only to be moved. */
  get part() {
    const chosen = new Set(this.picture.selection?.nodes);
    const ids = chosen.size > 1 ? this.graph.nodes.flatMap(({ id }) => (chosen.has(id) ? [id] : [])) : [];
    return ids.length < this.graph.nodes.length ? ids : [];
  }

  /** Replaces the selection. @param {string[]} ids of nodes, edges, notes and unread strokes */
  select(ids) {
    this.dismissed = this.picture.selection?.ring ?? this.dismissed;
    this.lassoed = ids.length ? new Set(ids) : null;
    this.recompose();
  }

  /** @returns {boolean} whether there was a selection to drop */
  deselect() {
    const had = Boolean(this.picture.selection);
    this.select([]);
    return had;
  }

  /** Adds events as one undoable step. @param {Draft[]} drafts @param {string} [group] */
  edit(drafts, group) {
    this.sketch.add(drafts, group);
    this.keepAddress();
  }

  /** Undoes or redoes, and says so if only the server can show the result. @param {"undo" | "redo"} which */
  takeBack(which) {
    const { history, outbox } = this.sketch;
    const read = history[which]
      .flatMap((id) => history.get(id) ?? [])
      .filter((event) => !outbox.events.includes(event));
    if (this.offline && read.some(({ type }) => !NOTE_EVENTS.includes(type))) toast(KEPT_OFFLINE);
    this.sketch[which]();
  }

  /** Whether the server cannot answer just now. */
  get offline() {
    return this.sketch.connection === "offline";
  }

  /** Whether the server is offline or slow. A network that has gone silent is found to be down only seconds later. */
  get stalled() {
    return this.offline || Boolean(this.#awaited.late);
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

  /** Unless a box is in view, shows it with the whole drawing. @param {Box} box */
  bringIntoView(box) {
    const { surface } = this;
    if (!surface.shows(box)) surface.fit(unionOf([box, extentOf(this.picture) ?? box]), surface.scale);
  }

  /** Fills the view with the drawing. */
  fit() {
    const box = extentOf(this.picture);
    if (box) this.surface.fit(box, Math.min(LARGEST_FIT, LARGEST_NODE / this.picture.unit));
  }

  /** Brings the whole drawing into view, unless it is already: clear of the note pens, and with room for a run's tags. */
  keepInView() {
    const { picture, surface } = this;
    const box = extentOf(picture);
    if (!box) return;
    const roomy = unionOf([box, ...picture.nodes.map((node) => grown(anchorOf(picture, node), TAG_ROOM * picture.unit))]);
    if (!surface.shows(roomy) || surface.boxOnScreen(box).top < surface.covered) surface.fit(box, Math.max(1, surface.scale));
  }
}
