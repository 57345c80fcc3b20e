/** The sketches of a board's pages. One is on show, and the others go on sending what they have not saved. */

import { Sketch } from "../live/sketch.js";

/** What the parts of the board page hear from the sketch on show. */
const PASSED_ON = ["change", "points"];

/** Fires "change" when any of its sketches does, and tells of their saving as one sketch would. */
export class Leaves extends EventTarget {
  /** By socket path, the most recently wanted last. @type {Map<string, Sketch>} */
  #open = new Map();
  #listeners = new EventTarget();
  #current;
  /** How many sketches stay connected with nothing to send, so that turning to them needs no server. */
  spare = 0;

  /** @param {string} path of the first sketch to show */
  constructor(path) {
    super();
    this.#current = this.get(path);
    /** Stands for whichever sketch is on show, and keeps its listeners through a turn. */
    this.shown = /** @type {Sketch} */ (
      new Proxy(this.#listeners, {
        get: (listeners, name) => {
          const holder = name in listeners ? listeners : this.#current;
          const value = Reflect.get(holder, name);
          return typeof value === "function" ? value.bind(holder) : value;
        },
        set: (_, name, value) => Reflect.set(this.#current, name, value),
      })
    );
  }

  get connection() {
    return this.#current.connection;
  }

  get delay() {
    return [...this.#open.values()].find(({ delay }) => delay)?.delay ?? null;
  }

  get outbox() {
    const outboxes = [...this.#open.values()].map(({ outbox }) => outbox);
    return { events: outboxes.flatMap(({ events }) => events), durable: outboxes.every(({ durable }) => durable) };
  }

  /** Whether the server has every event of every page, once it has or cannot be reached. */
  async flushed() {
    return (await Promise.all([...this.#open.values()].map((sketch) => sketch.flushed()))).every(Boolean);
  }

  /** A page's sketch, which is connected from now on. @param {string} path */
  get(path) {
    const known = this.#open.get(path);
    const isShut = known && ["forbidden", "deleted"].includes(known.connection) && !known.outbox.events.length;
    if (isShut) known.close();
    const sketch = known && !isShut ? known : this.#connect(path);
    this.#open.delete(path);
    this.#open.set(path, sketch);
    return sketch;
  }

  /** @param {string} path @param {() => void} turned runs before anyone hears of the change */
  show(path, turned) {
    this.#current = this.get(path);
    this.closeSpare();
    turned();
    this.#listeners.dispatchEvent(new Event("change"));
    this.dispatchEvent(new Event("change"));
  }

  closeSpare() {
    const idle = [...this.#open].filter(([, sketch]) => sketch !== this.#current && !sketch.outbox.events.length);
    for (const [path, sketch] of idle.slice(0, Math.max(0, idle.length - this.spare))) {
      sketch.close();
      this.#open.delete(path);
    }
  }

  /** @param {string} path */
  #connect(path) {
    const sketch = new Sketch(path);
    for (const type of PASSED_ON) {
      sketch.addEventListener(type, () => sketch === this.#current && this.#listeners.dispatchEvent(new Event(type)));
    }
    sketch.addEventListener("change", () => this.dispatchEvent(new Event("change")));
    sketch.addEventListener("problem", (event) => {
      const { detail } = /** @type {CustomEvent} */ (event);
      this.#listeners.dispatchEvent(new CustomEvent("problem", { detail }));
    });
    return sketch;
  }
}
