/** Events that the server has not acknowledged, kept in localStorage so that they outlive the page. */

import { storedKeys } from "../lib/storage.js";

/** @typedef {{type: string, id: string} & Record<string, any>} SketchEvent see recognition/sketch/events.py */

// Keys are "<PREFIX> <socket path> <event id>". With one key an event, two tabs never overwrite each other.
const PREFIX = "sketchsite-outbox-1";

/** The socket paths of all sketches with something left to send. */
export function pathsWithLeftovers() {
  return new Set(storedKeys(PREFIX).map(([path]) => path));
}

export class Outbox {
  /** Oldest first. @type {SketchEvent[]} */
  events = [];
  /** Ids that found no room in storage. @type {Set<string>} */
  #memoryOnly = new Set();
  #path;
  #order = 0;

  /** @param {string} path of the sketch's socket */
  constructor(path) {
    this.#path = path;
    this.takeUp();
  }

  /** Adds what other pages, which may be closed by now, have stored for this sketch. */
  takeUp() {
    const known = new Set(this.events.map(({ id }) => id));
    const stored = storedKeys(PREFIX)
      .filter(([path, id]) => path === this.#path && !known.has(id))
      .flatMap(([, id]) => JSON.parse(localStorage.getItem(this.#key(id)) ?? "[]"))
      .sort((a, b) => a.order - b.order);
    this.events.push(...stored.map(({ event }) => event));
    this.#order = Math.max(this.#order, stored.at(-1)?.order ?? 0);
  }

  /** Whether another tab has just stored an event for this sketch. @param {StorageEvent} change */
  isAddedBy({ key, newValue }) {
    return newValue !== null && Boolean(key?.startsWith(this.#key("")));
  }

  /** Whether everything here would survive closing the page. */
  get durable() {
    return this.#memoryOnly.size === 0;
  }

  /** @param {SketchEvent} event */
  add(event) {
    this.events.push(event);
    this.#order = Math.max(this.#order + 1, Date.now());
    try {
      localStorage.setItem(this.#key(event.id), JSON.stringify({ order: this.#order, event }));
    } catch {
      this.#memoryOnly.add(event.id);
    }
  }

  /** @param {string} id @returns {SketchEvent | undefined} the event, if it was here */
  remove(id) {
    const index = this.events.findIndex((event) => event.id === id);
    if (index < 0) return undefined;
    if (!this.#memoryOnly.delete(id)) localStorage.removeItem(this.#key(id));
    return this.events.splice(index, 1)[0];
  }

  /** @param {string} id */
  #key(id) {
    return `${PREFIX} ${this.#path} ${id}`;
  }
}
