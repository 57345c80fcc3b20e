/** Undo and redo, worked out from the list of events, so that they survive a reload. */

/** @import { SketchEvent } from "./outbox.js" */

const ID_BYTES = 10;
const GROUPED = /^([0-9a-f]{20})_\d+$/;

/** A random id. Events with the ids `${id}_0`, `${id}_1`, ... are undone together. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(ID_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} id */
const groupOf = (id) => GROUPED.exec(id)?.[1] ?? id;

/** The page's one account of what is undone. Adding an event costs the same however many came before. */
export class History {
  /** @type {SketchEvent[]} */
  #active = [];
  /** Whether an undo or a redo has come since `#active` was made. */
  #switched = false;
  /** @type {Map<string, SketchEvent>} */
  #events = new Map();
  /** @type {Set<string>} */
  #undone = new Set();
  /** @type {string[][]} */
  #redoable = [];

  /** @param {Iterable<SketchEvent>} events oldest first */
  constructor(events) {
    for (const event of events) this.add(event);
  }

  /** The events in force, oldest first. The same array grows until the next undo or redo. */
  get active() {
    if (this.#switched) this.#active = [...this.#events.values()].filter((event) => this.inForce(event));
    this.#switched = false;
    return this.#active;
  }

  /** The ids that the next undo would name. */
  get undo() {
    const { active } = this;
    const latest = groupOf(active.at(-1)?.id ?? "");
    return active.slice(active.findLastIndex(({ id }) => groupOf(id) !== latest) + 1).map(({ id }) => id);
  }

  /** The ids that the next redo would name. */
  get redo() {
    return this.#redoable.at(-1) ?? [];
  }

  /** @param {string} id */
  get(id) {
    return this.#events.get(id);
  }

  /** @param {SketchEvent} event */
  inForce({ type, id }) {
    return type !== "undo" && type !== "redo" && !this.#undone.has(id);
  }

  /** @param {SketchEvent} event */
  add(event) {
    const { type, id, targets } = event;
    this.#events.set(id, event);
    if (type === "undo") {
      for (const target of targets) this.#undone.add(target);
      this.#redoable.push(targets);
    } else if (type === "redo") {
      for (const target of targets) this.#undone.delete(target);
      this.#redoable = this.#redoable.filter((ids) => ids.some((each) => this.#undone.has(each)));
    } else {
      this.#redoable = [];
      this.#active.push(event);
    }
    this.#switched ||= Boolean(targets);
  }
}

/**
 * Keeps something up to date with the events in force, by applying only those that are new.
 * @template State
 * @param {() => State} blank @param {(state: State, event: SketchEvent) => void} apply
 * @returns {(history: History) => State}
 */
export function folding(blank, apply) {
  /** @type {WeakMap<SketchEvent[], {state: State, count: number}>} */
  const folds = new WeakMap();
  return ({ active }) => {
    const fold = folds.get(active) ?? { state: blank(), count: 0 };
    while (fold.count < active.length) apply(fold.state, active[fold.count++]);
    folds.set(active, fold);
    return fold.state;
  };
}
