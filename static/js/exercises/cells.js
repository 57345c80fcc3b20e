/** The table of an exercise. A tap on the graph writes the name of a node or an edge in it. */

/**
 * @import { Table } from "./marks.js"
 * @import { Part } from "../board/graph.js"
 */

export class Cells {
  #controls = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("[data-cell]")]);
  #table;
  /** The cell that had the focus last. */
  #focused = 0;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    for (const control of this.#controls) control.disabled = true;
  }

  /** @param {(cells: string[]) => void} changed */
  enable(changed) {
    this.#controls.forEach((control, cell) => {
      control.disabled = false;
      control.addEventListener("input", () => changed(this.#read()));
      control.addEventListener("focus", () => {
        this.#focused = cell;
        this.#pointAtNext();
      });
      control.addEventListener("keydown", ({ key }) => key === "Enter" && this.#controls[cell + 1]?.focus());
    });
    this.#pointAtNext();
  }

  /** An empty cell shows in grey what it stands for. @param {string[]} cells */
  show(cells) {
    const held = [...this.#table.start];
    this.#controls.forEach((control, cell) => {
      if (control.value !== (cells[cell] ?? "")) control.value = cells[cell] ?? "";
      if (!held.length) return;
      control.placeholder = held[cell % held.length];
      held[cell % held.length] = control.value || control.placeholder;
    });
    this.#pointAtNext();
  }

  /** The cells after a tap. A second tap on what was entered last takes it back. @param {Part} part */
  afterTap({ id, kind }) {
    const { takes, names } = this.#table;
    const [cells, name, next] = [this.#read(), names[id], this.#next()];
    if (takes[next] === "nodes" && kind === "node") {
      const listed = cells[next].split(", ").filter(Boolean);
      cells[next] = (listed.at(-1) === name ? listed.slice(0, -1) : [...listed, name]).join(", ");
    }
    const last = cells.findLastIndex((text, cell) => text && takes[cell] === kind);
    if (cells[last] === name) cells[last] = "";
    else if (takes[next] === kind) cells[next] = name;
    this.#controls[next]?.scrollIntoView({ block: "nearest" });
    return cells;
  }

  #read() {
    return this.#controls.map(({ value }) => value);
  }

  /** The cell that a tap writes in, or -1. */
  #next() {
    return this.#table.takes.findIndex((takes, cell) =>
      takes === "nodes" ? cell >= this.#focused : ["node", "edge"].includes(takes) && !this.#controls[cell].value,
    );
  }

  #pointAtNext() {
    const next = this.#next();
    this.#controls.forEach((control, cell) => control.classList.toggle("next", cell === next && !control.disabled));
  }
}
