/** One student's place on the wall, painted as a board is. */

import { readGraph } from "../board/graph.js";
import { typesetGraph } from "../board/notation.js";
import { boxOfNote, written } from "../board/notes/notes.js";
import { paint } from "../board/paint.js";
import { reachOf } from "../board/picture.js";
import { boxOf, cornersOf } from "../ink/geometry.js";
import { Surface } from "../ink/surface.js";
import { button, el, icon } from "../lib/dom.js";
import { Items } from "../live/items.js";
import { lesson } from "./lesson.js";
import { manage } from "./teacher.js";

/**
 * @import { Scene } from "../board/looks.js"
 * @import { Picture } from "../board/picture.js"
 * @import { Frame } from "../run/frames.js"
 * @import { Point } from "../ink/geometry.js"
 * @import { History } from "../live/history.js"
 * @import { Seat } from "./looking.js"
 * @typedef {{items: Items, history: History, ink: Map<string, Point[]>}} Drawing
 */

const LARGEST_SCALE = 0.6;
const AT_REST = {
  showInk: false,
  blamed: null,
  editing: null,
  highlighted: [],
  options: { nodeFill: true },
  isWet: () => false,
};

/** Tiles are painted for this long in each frame, so that a large class's wall scrolls smoothly. */
const PAINTING_MS = 4;

/** @type {WeakMap<Element, Tile>} */
const tileAt = new WeakMap();
/** Those in view, or nearly, that have something new to show. @type {Set<Tile>} */
const waiting = new Set();
let nextFrame = 0;

function paintWaiting() {
  const until = performance.now() + PAINTING_MS;
  for (const tile of waiting) {
    waiting.delete(tile);
    tile.paint();
    if (performance.now() > until) break;
  }
  nextFrame = waiting.size ? requestAnimationFrame(paintWaiting) : 0;
}

const inView = new IntersectionObserver(
  (entries) => entries.forEach(({ target, isIntersecting }) => tileAt.get(target)?.setInView(isIntersecting)),
  { rootMargin: "25%" },
);

export class Tile {
  #name = el("b");
  #outcome = el("span");
  #offline = el("span", { class: "outcome offline" }, "Offline");
  #canvas = el("canvas", { "aria-hidden": "true" });
  #link;
  #menu;
  /** Made when the tile first comes into view. @type {Surface | undefined} */
  #surface;
  #isInView = false;
  /** What it is to show, until that is painted. @type {{drawing?: Drawing, frame: () => Frame | null} | null} */
  #unpainted = null;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Point[]} */
  #points = [];

  /** @param {Seat} seat */
  constructor(seat) {
    this.seat = seat;
    this.#link = el("a", { href: `${lesson.urls.student}?student=${seat.id}` }, this.#canvas);
    this.#menu = button({ class: "tool" }, () => manage(seat.id, this.seat.nickname), icon("menu"));
    const row = el("div", { class: "row" }, this.#name, this.#outcome, this.#menu);
    this.element = el("li", {}, this.#link, this.#offline, row);
    this.label(seat);
    tileAt.set(this.element, this);
    inView.observe(this.element);
  }

  remove() {
    inView.unobserve(this.element);
    this.element.remove();
  }

  /** @param {boolean} isInView */
  setInView(isInView) {
    this.#isInView = isInView;
    if (isInView && this.#unpainted) waiting.add(this);
    else waiting.delete(this);
    if (waiting.size) nextFrame ||= requestAnimationFrame(paintWaiting);
  }

  /** @param {Seat} seat */
  label(seat) {
    const { nickname, correct, answered, online, board } = (this.seat = seat);
    this.#name.textContent = nickname;
    this.#offline.hidden = online;
    this.#link.inert = board === null;
    this.#link.ariaLabel = `Open the work of ${nickname}`;
    this.#menu.ariaLabel = `Project or remove ${nickname}`;
    this.#outcome.textContent = !answered ? "" : correct === null ? "Ungraded" : correct ? "Correct" : "Wrong";
    this.#outcome.className = `outcome ${this.#outcome.textContent.toLowerCase()}`;
  }

  /** @param {Drawing | undefined} drawing @param {() => Frame | null} frame */
  draw(drawing, frame) {
    this.#unpainted = { drawing, frame };
    this.setInView(this.#isInView);
  }

  paint() {
    if (!this.#unpainted) return;
    const [drawing, frame] = [this.#unpainted.drawing, this.#unpainted.frame()];
    const surface = (this.#surface ??= this.#newSurface());
    this.#unpainted = null;
    const graph = readGraph(drawing?.items ?? new Items());
    /** @type {Picture["ink"]} */
    const ink = new Map();
    for (const owner of graph.unread) {
      for (const id of owner.strokes) {
        const points = drawing?.ink.get(id);
        if (points) ink.set(id, { id, points, owner, text: false, raw: true });
      }
    }
    const { nodes, edges, unit } = typesetGraph(graph.nodes, graph.edges);
    const { notes, colours } = drawing ? written(drawing.history) : { notes: new Map(), colours: new Map() };
    const picture = {
      nodes,
      edges,
      unit,
      unread: [],
      ink,
      notes: [...notes.values()],
      colours,
      handwritten: new Set(),
      selection: undefined,
    };
    this.#scene = { ...AT_REST, graph, picture, frame, surface };
    const lines = [...edges.map(({ path }) => path), ...[...ink.values()].map(({ points }) => points)];
    lines.push(...picture.notes.map((note) => cornersOf(boxOfNote(note))));
    this.#points = [...nodes.flatMap((node) => reachOf(node, unit)), ...lines.flat()];
    this.#fit();
    surface.repaint();
  }

  #newSurface() {
    const surface = new Surface(this.#canvas, (context) => this.#scene && paint(context, this.#scene));
    surface.addEventListener("resize", () => this.#fit());
    return surface;
  }

  #fit() {
    if (this.#points.length) this.#surface?.fit(boxOf(this.#points), LARGEST_SCALE);
  }
}
