/**
 * The live adjacency matrix, in which Floyd–Warshall also works out its distances.
 * Only a window of a large one is in the document, so that it updates as fast as a small one.
 */

import { clamp } from "../ink/geometry.js";
import { counted, el, part } from "../lib/dom.js";
import { same } from "../lib/memo.js";
import { signed } from "../run/frames.js";
import { reveal } from "../run/tables.js";
import { doubtful, edgeName, isArrow, labelOf, lacksWeight } from "./graph.js";

/**
 * @import { Frame } from "../run/frames.js"
 * @import { Board } from "./board.js"
 * @import { Edge, Graph } from "./graph.js"
 */

/** A matrix of up to so many rows is in the document whole. */
const WINDOW = 36;
/** Rows and columns of a larger one, on each side of those in view. */
const BEYOND_VIEW = 2;
/** A matrix with more rows takes longer than a frame to lay out, so it waits until the pen has been up for a moment. */
const [QUICK_ROWS, PEN_REST_MS] = [12, 150];
// In CSS pixels.
const SMALLEST_CELL = 30;
const LARGEST_CELL = document.body.matches(".projector") ? 104 : 64;
const CHARACTER_WIDTH = 9.3;
/** From this size of cell on, the type grows with it. */
const LARGE_TYPE_FROM = 36;
/** In characters. Longer column headings are turned on their sides. */
const LONGEST_LEVEL = 3;
const LONGEST_HEADING = 16;
const LONGEST_CELL = 24;
/** Stands for an edge without a label, in an unweighted graph whose other edges have text. */
const UNLABELLED = "•";
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {number[]} lengths */
const sum = (lengths) => lengths.reduce((total, length) => total + length, 0);

/**
 * Changes only what differs, since an untouched cell needs no layout.
 * @param {HTMLElement} cell @param {Record<string, string>} wanted
 */
function patch(cell, wanted) {
  for (const [name, value] of Object.entries(wanted))
    if (Reflect.get(cell, name) !== value) Reflect.set(cell, name, value);
}

/** The order of `cells` in recognition/graphs/algorithms/weights.py. @param {Edge} a @param {Edge} b */
function byWeight(a, b) {
  const [first, second] = [a, b].map(({ text, id }) => `${text ?? ""}\0${id}`);
  return (a.weight ?? 0) - (b.weight ?? 0) || (first < second ? -1 : 1);
}

/** @param {Graph} graph */
function cellsOf(graph) {
  /** @type {Map<string, Edge[]>} */
  const cells = new Map();
  for (const edge of [...graph.edges].sort(byWeight)) {
    const [forth, back] = [`${edge.source} ${edge.target}`, `${edge.target} ${edge.source}`];
    for (const key of new Set([forth, isArrow(graph, edge) ? forth : back])) {
      cells.set(key, [...(cells.get(key) ?? []), edge]);
    }
  }
  return cells;
}

export class Matrix {
  #scroller = part("matrix-scroller");
  #table = /** @type {HTMLTableElement} */ (part("matrix"));
  /** The edges of each cell, lightest first, by "source target". @type {Map<string, Edge[]>} */
  #cells = new Map();
  /** Those of its rows. @type {Graph["nodes"]} */
  #nodes = [];
  /** Whether cells list what stands on their edges. Otherwise they count them. */
  #labelled = false;
  /** The row and column of the window's first cell. */
  #first = [0, 0];
  /** The window's numbers of rows and columns. */
  #counts = [0, 0];
  /** The row and column of the cell that Tab reaches. */
  #cursor = [0, 0];
  /** The step of a run whose numbers stand in the cells. @type {Frame | null} */
  #frame = null;
  /** The longest that any step so far has made each column, so that columns do not shift to and fro. @type {number[]} */
  #longest = [];
  #timer = 0;
  #board;

  /** @param {Board} board @param {(edge: Edge) => void} edit @param {() => Frame | null} frameOf gives `#frame` */
  constructor(board, edit, frameOf) {
    this.#board = board;
    board.addEventListener("step", () => this.#showStep(frameOf()));
    const table = this.#table;
    /** @param {Event} event */
    const editCell = (event) => {
      const position = this.#positionOf(event.target);
      const edges = position ? this.#edgesAt(position) : [];
      const edge = edges.find((each) => doubtful(board.subject, each)) ?? edges[0];
      if (edge) edit(edge);
    };
    new ResizeObserver(() => this.#render()).observe(this.#scroller, { box: "border-box" });
    board.addEventListener("subject", () => this.#renderSoon());
    this.#scroller.addEventListener("scroll", () => board.subject.nodes.length > WINDOW && this.#render());
    for (const type of ["pointerover", "focusin"]) table.addEventListener(type, (event) => this.#point(event.target));
    table.addEventListener("mouseleave", () => this.#point(document.activeElement));
    table.addEventListener("focusout", () => this.#point(null));
    table.addEventListener("dblclick", editCell);
    table.addEventListener("keydown", (event) => {
      if (event.key === "Enter") editCell(event);
      else if (event.key in ARROWS) this.#step(ARROWS[event.key]);
      else return;
      event.preventDefault();
    });
    this.#render();
  }

  /** While a run works in it, the matrix stands in the run's panel. @param {Frame | null} frame */
  #showStep(frame) {
    if (frame === this.#frame) return;
    if (!frame) part("matrix-summary").after(this.#scroller);
    else if (!this.#frame) part("run-tables").after(this.#scroller);
    this.#frame = frame;
    this.#table.ariaLabel = frame ? "Distances" : "Adjacency matrix";
    const { nodes } = this.#board.subject;
    const lengthOf = (/** @type {number} */ column) =>
      nodes.reduce(
        (most, { id }) => Math.max(most, String(frame?.cells[id]?.[column]).length),
        this.#longest[column] ?? 0,
      );
    this.#longest = frame ? nodes.map((_, column) => lengthOf(column)) : [];
    this.#render();
    if (frame && nodes.length <= WINDOW) reveal(this.#scroller, this.#table.querySelector(".rewritten"));
  }

  /** The row and the column of the node that paths may now go through stand out. @param {Frame} frame @param {number[]} position */
  #distance(frame, [row, column]) {
    const [from, to] = [row, column].map((index) => this.#board.subject.nodes[index].id);
    const text = signed(frame.cells[from]?.[column] ?? "");
    const plain = text === "∞" ? "none" : this.#cells.has(`${from} ${to}`) ? "edge" : "";
    const crossed = frame.nodes[from] === "current" || frame.nodes[to] === "current";
    return { textContent: text, className: frame.rewritten(from, column) ? "rewritten" : crossed ? "crossed" : plain };
  }

  /** @param {number[]} position */
  #edgesAt([row, column]) {
    const nodes = this.#nodes;
    return this.#cells.get(`${nodes[row].id} ${nodes[column].id}`) ?? [];
  }

  /** @param {EventTarget | null} cell */
  #positionOf(cell) {
    if (!(cell instanceof HTMLTableCellElement) || !cell.matches("#matrix tbody td")) return null;
    const { sectionRowIndex } = /** @type {HTMLTableRowElement} */ (cell.parentElement);
    return [this.#first[0] + sectionRowIndex, this.#first[1] + cell.cellIndex - 1];
  }

  /** Highlights a cell's edges on the drawing, or its two nodes if it has none. @param {EventTarget | null} cell */
  #point(cell) {
    const board = this.#board;
    const position = this.#positionOf(cell);
    const edges = position ? this.#edgesAt(position) : [];
    const ends = position?.map((index) => this.#nodes[index]) ?? [];
    if (position && cell === document.activeElement) {
      this.#cursor = position;
      if (edges.length) board.reveal(edges[0].id);
    }
    board.highlight((edges.length ? edges : ends).map(({ id }) => id));
    const none = position ? `No edge from ${ends[0].label} to ${ends[1].label}` : "";
    part("matrix-cell").textContent = edges.length ? this.#inWords(edges) : none;
  }

  /** @param {Edge[]} edges of one cell */
  #inWords(edges) {
    const { subject: graph } = this.#board;
    const several = edges.length > 1;
    const name = `${several ? `${edges.length} edges` : "Edge"} ${edgeName(graph, edges[0])}`;
    if (!this.#labelled) return name;
    const kind = edges.some(({ text }) => text) || !graph.weighted ? "" : several ? "weights " : "weight ";
    const labels = edges.map((edge) => labelOf(edge) || (graph.weighted ? "missing" : "no label"));
    return `${name}: ${kind}${labels.join(", ")}`;
  }

  /** @param {number[]} by rows and columns */
  #step(by) {
    const [row, column] = this.#cursor.map((index, axis) =>
      clamp(index + by[axis] - this.#first[axis], 0, this.#counts[axis] - 1),
    );
    this.#table.tBodies[0].rows[row].cells[column + 1].focus();
    this.#render();
  }

  #renderSoon() {
    clearTimeout(this.#timer);
    if (this.#board.subject.nodes.length <= QUICK_ROWS) return this.#render();
    this.#timer = setTimeout(() => (this.#board.wet() ? this.#renderSoon() : this.#render()), PEN_REST_MS);
  }

  #render() {
    const { nodes, edges, directed, weighted, automaton } = this.#board.subject;
    const kind = `${directed ? "Directed" : "Undirected"}, ${weighted ? "weighted" : "unweighted"}`;
    const sizes = `${counted(nodes.length, automaton ? "state" : "node")} · ${counted(edges.length, "edge")}`;
    part("matrix-summary").textContent =
      `${this.#board.part.length ? "Selected · " : ""}${automaton ? "Automaton" : kind} · ${sizes.replaceAll(" ", "\u00a0")}`;
    part("panel-matrix").classList.toggle("blank", nodes.length === 0);
    part("matrix-legend").hidden = !weighted;
    this.#labelled = weighted || edges.some(({ text }) => text);
    this.#nodes = nodes;
    this.#cells = cellsOf(this.#board.subject);

    const counts = [this.#scroller.offsetHeight, this.#scroller.offsetWidth].map((length) =>
      Math.min(nodes.length, nodes.length > WINDOW ? Math.ceil(length / SMALLEST_CELL) + 2 * BEYOND_VIEW : WINDOW),
    );
    if (!this.#table.rows[0].cells.length || !same(counts, this.#counts)) this.#build(counts);
    this.#layOut(counts);
    const [top, left] = this.#first;
    const active = this.#table.contains(document.activeElement);
    this.#cursor = this.#first.map((first, axis) => clamp(this.#cursor[axis], first, first + counts[axis] - 1));
    const [head, ...rows] = this.#table.rows;
    nodes.slice(left, left + counts[1]).forEach(({ label }, x) => {
      patch(head.cells[x + 1], { title: label, ariaColIndex: String(left + x + 2) });
      patch(/** @type {HTMLElement} */ (head.cells[x + 1].firstChild), { textContent: label });
    });
    rows.forEach((row, y) => {
      const { label } = nodes[top + y];
      patch(row.cells[0], { textContent: label, title: label });
      patch(row, { ariaRowIndex: String(top + y + 2) });
      for (let x = 0; x < counts[1]; x++) {
        const cell = row.cells[x + 1];
        const atCursor = top + y === this.#cursor[0] && left + x === this.#cursor[1];
        const position = [top + y, left + x];
        patch(cell, this.#frame ? this.#distance(this.#frame, position) : this.#contents(this.#edgesAt(position)));
        if (cell.tabIndex !== (atCursor ? 0 : -1)) cell.tabIndex = atCursor ? 0 : -1;
        if (atCursor && active) cell.focus({ preventScroll: true });
      }
    });
  }

  /** @param {Edge[]} edges of one cell */
  #textOf(edges) {
    if (!this.#labelled) return String(edges.length);
    const { weighted } = this.#board.subject;
    return edges.map(({ text, weight }) => text ?? (weighted ? (weight ?? "?") : UNLABELLED)).join(", ");
  }

  /** @param {Edge[]} edges of one cell */
  #contents(edges) {
    const missing = edges.some((edge) => lacksWeight(this.#board.subject, edge));
    const found = edges.some(({ uncertain }) => uncertain) ? "edge doubtful" : "edge";
    return { textContent: this.#textOf(edges), className: !edges.length ? "none" : missing ? "missing" : found };
  }

  /** Sizes the cells, and pads the window out to where it belongs in the whole. @param {number[]} counts */
  #layOut(counts) {
    const { nodes } = this.#board.subject;
    const scroller = this.#scroller;
    const room = Math.min(scroller.offsetWidth, scroller.offsetHeight);
    const longest = Math.min(LONGEST_HEADING, Math.max(0, ...nodes.map(({ label }) => label.length)));
    const turned = longest > LONGEST_LEVEL;
    const lengths = new Map(
      nodes.map(({ id }, column) => [id, Math.max(turned ? 0 : longest, this.#longest[column] ?? 0)]),
    );
    for (const [key, edges] of this.#frame ? [] : this.#cells) {
      const target = key.slice(key.indexOf(" ") + 1);
      lengths.set(target, clamp(this.#textOf(edges).length, lengths.get(target) ?? 0, LONGEST_CELL));
    }
    /** The widths of the row headings and of each column. @param {number} height */
    const widthsAt = (height) => {
      const character = CHARACTER_WIDTH * Math.max(1, height / LARGE_TYPE_FROM);
      return [longest, ...lengths.values()].map((length) => Math.max(height, Math.ceil((length + 0.5) * character)));
    };
    let height = clamp(Math.floor(room / (nodes.length + 1)), SMALLEST_CELL, LARGEST_CELL);
    while (height > SMALLEST_CELL && sum(widthsAt(height)) > scroller.offsetWidth) height--;
    const [heading, ...widths] = widthsAt(height);
    let passed = 0;
    const columns = widths.filter((width) => (passed += width) <= scroller.scrollLeft);
    const scrolled = [scroller.scrollTop / height, columns.length];
    this.#first = scrolled.map((cells, axis) => clamp(Math.floor(cells) - BEYOND_VIEW, 0, nodes.length - counts[axis]));
    const [top, left] = this.#first;
    const [below, right] = [nodes.length - top - counts[0], left + counts[1]];
    const shown = [heading, ...widths.slice(left, right)];
    const padding = [top * height, sum(widths.slice(right)), below * height, sum(widths.slice(0, left))];
    part("matrix-window").style.padding = padding.map((length) => `${length}px`).join(" ");
    shown.forEach((width, index) => (this.#table.rows[0].cells[index].style.width = `${width}px`));
    this.#table.style.width = `${sum(shown)}px`;
    this.#table.style.setProperty("--cell", `${height}px`);
    this.#table.style.setProperty("--heading", `${heading}px`);
    this.#table.classList.toggle("turned", turned);
    this.#table.ariaRowCount = this.#table.ariaColCount = String(nodes.length + 1);
  }

  /** @param {number[]} counts of rows and columns */
  #build(counts) {
    const [rows, columns] = (this.#counts = counts);
    /** @param {number} length @param {() => HTMLElement} make */
    const several = (length, make) => Array.from({ length }, make);
    const row = () => el("tr", {}, el("th", { scope: "row" }), ...several(columns, () => el("td", { tabindex: "-1" })));
    this.#table.rows[0].replaceChildren(el("td"), ...several(columns, () => el("th", { scope: "col" }, el("span"))));
    this.#table.tBodies[0].replaceChildren(...several(rows, row));
  }
}
