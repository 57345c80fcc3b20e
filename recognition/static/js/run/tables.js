/** The sentence, the pseudocode and the tables beside a running algorithm. */

import { signed } from "./frames.js";

/** @import { Frame, Run } from "./frames.js" */

export const TINTS = 6;
/** A grid shows this many rows and columns. The exports have all. */
const GRID = 30;

/** @param {string} tag @param {Record<string, string>} attributes @param {(Node | string)[]} children */
function made(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** An untouched cell needs no layout. @param {HTMLElement} cell @param {string} text @param {string} className */
function fill(cell, text, className) {
  if (cell.textContent !== text) cell.textContent = text;
  if (cell.className !== className) cell.className = className;
}

/**
 * Scrolls a table, and nothing round it, until a row or a cell is clear of the headings.
 * @param {HTMLElement} scroller @param {Element | null} subject
 */
export function reveal(scroller, subject) {
  const [above, beside] = [scroller.querySelector("thead th"), subject?.closest("tr")?.cells[0]];
  if (!subject || !above || !beside) return;
  const [box, view, { bottom: top }, { right: left }] = [subject, scroller, above, beside].map((each) =>
    each.getBoundingClientRect(),
  );
  if (box.top < top || box.bottom > view.bottom) scroller.scrollTop += (box.top + box.bottom - top - view.bottom) / 2;
  const isAside = subject.matches("td") && (box.left < left || box.right > view.right);
  if (isAside) scroller.scrollLeft += (box.left + box.right - left - view.right) / 2;
}

/** Shows one run in the page's `run-text`, `run-notes`, `pseudocode` and `run-tables`. */
export class RunTables {
  #run;
  #tabled;
  #parts;
  #lists = made("div", { tabindex: "0" });
  /** The table scrolls by itself, so that the queue stays in view. */
  #scroller = made("div", { tabindex: "0" });
  #body = made("tbody", {});
  #cut = made("p", { class: "caption" });
  /** Whether rows are added as the run goes on. */
  #grows;
  #columns;
  /** The node of each column of a grid. @type {(string | undefined)[]} */
  #columnNodes;

  /** @param {Run} run @param {boolean} [tabled] false where the page shows the run's table itself */
  constructor(run, tabled = true) {
    this.#run = run;
    this.#tabled = tabled;
    this.#grows = Object.keys(run.table.rows).some((row) => !(row in run.steps[0].cells));
    const [text, notes, pseudocode, tables] = ["run-text", "run-notes", "pseudocode", "run-tables"].map(
      (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
    );
    this.#parts = { text, pseudocode };
    const { title, corner, columns, states, grid, ranked } = run.table;
    const nodes = new Map(Object.entries(run.labels).map(([id, label]) => [label, id]));
    this.#columns = grid ? columns.slice(0, GRID) : columns;
    this.#columnNodes = this.#columns.map((label) => (grid ? nodes.get(label) : undefined));
    const worded = Object.keys(states).length > 0;
    const headings = [corner, ...this.#columns, ...(worded ? ["State"] : [])];
    const head = made("tr", {}, ...headings.map((each) => made(each ? "th" : "td", each ? { scope: "col" } : {}, each)));
    const look = `run-table${grid ? " grid" : ""}${worded ? " worded" : ""}${ranked ? " ranked" : ""}`;
    const table = made("table", { class: look, "aria-label": title }, made("thead", {}, head), this.#body);
    notes.textContent = run.notes.join(" ");
    pseudocode.replaceChildren(...run.pseudocode.map((line) => made("li", {}, line)));
    this.#scroller.append(table, this.#cut);
    this.#lists.hidden = Object.keys(run.headings).length === 0;
    tables.replaceChildren(this.#lists, this.#scroller);
    tables.hidden = !tabled;
  }

  /** @param {Frame} frame */
  show(frame) {
    const { text, pseudocode } = this.#parts;
    text.textContent = signed(frame.text);
    [...pseudocode.children].forEach((line, index) => (line.ariaCurrent = index === frame.line ? "step" : null));
    if (!this.#tabled) return;
    this.#lists.replaceChildren(...this.#listed(frame));
    this.#tabulate(frame);
    const subject =
      this.#body.querySelector(".rewritten") ??
      this.#body.querySelector("[data-state=current]") ??
      (this.#grows ? this.#body.lastElementChild : null);
    reveal(this.#scroller, subject);
  }

  /** @param {Frame} frame */
  #listed({ queue, order, groups, tints, tags, total }) {
    const { labels, headings } = this.#run;
    /** @param {string | undefined} name @param {() => HTMLElement[]} items */
    const chips = (name, items) => {
      const look = { class: name === headings.queue ? "chips queue" : "chips" };
      return name ? [made("div", look, made("h2", {}, name), made("ol", { "aria-label": name }, ...items()))] : [];
    };
    /** @param {string[]} ids */
    const component = (ids) => {
      const tint = tints.get(ids[0]);
      return made("li", tint === undefined ? {} : { class: `tint-${tint % TINTS}` }, ids.map((id) => labels[id]).join(" "));
    };
    const waiting = (/** @type {string} */ id) => made("li", {}, made("b", {}, labels[id]), ` ${signed(tags[id] ?? "")}`);
    const sum = made("p", { class: "total" }, `${headings.total} `, made("b", {}, signed(total ?? 0)));
    return [
      ...chips(headings.queue, () => (queue ?? []).map(waiting)),
      ...chips(headings.order, () => order.map((id) => made("li", {}, labels[id]))),
      ...chips(headings.components, () => groups.map(component)),
      ...(headings.total ? [sum] : []),
    ];
  }

  /** @param {Frame} frame */
  #tabulate({ cells, nodes, edges, rewritten }) {
    const { rows, columns, states, grid } = this.#run.table;
    const filled = Object.keys(rows).filter((key) => key in cells);
    const keys = !grid ? filled : this.#grows ? filled.slice(-GRID) : filled.slice(0, GRID);
    const cut = columns.length > this.#columns.length;
    this.#cut.textContent = cut ? `This is ${GRID} of ${columns.length} nodes. Steps as CSV has them all.` : "";
    const shown = this.#body.children;
    const width = this.#columns.length + Math.min(1, Object.keys(states).length);
    while (shown.length > keys.length) shown[keys.length].remove();
    for (let count = shown.length; count < keys.length; count++) {
      const blanks = Array.from({ length: width }, () => made("td", {}));
      this.#body.append(made("tr", {}, made("th", { scope: "row" }), ...blanks));
    }
    [...shown].forEach((element, index) => {
      const [row, key] = [/** @type {HTMLTableRowElement} */ (element), keys[index]];
      const state = nodes[key] ?? edges[key] ?? "idle";
      if (row.dataset.state !== state) row.dataset.state = state;
      const [heading, ...rest] = row.cells;
      fill(heading, rows[key], "");
      rest.forEach((cell, column) => {
        if (column === this.#columns.length) return fill(cell, states[state] ?? "", "");
        const crossed = nodes[this.#columnNodes[column] ?? ""] === "current" ? "crossed" : "";
        fill(cell, signed(cells[key][column] ?? ""), rewritten(key, column) ? "rewritten" : crossed);
      });
    });
  }
}
