/** One sketch as this page knows it: the saved events, those still in the outbox, and the server's interpretation. */

import { History, newId } from "./history.js";
import { Items } from "./items.js";
import { Outbox, pathsWithLeftovers } from "./outbox.js";
import { DELETED, Socket } from "./socket.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @import { SketchEvent } from "./outbox.js"
 * @import { Message } from "./socket.js"
 * @typedef {{type: string} & Record<string, any>} Draft an event that has no id yet
 * @typedef {{colour: string, width: number, highlighter: boolean}} NotePen
 * @typedef {{pen?: NotePen, laser?: boolean}} Manner how streamed points are drawn, if not as ink to be read
 */

/** Messages that are passed on to the page as events. */
const NEWS = ["guess", "edition"];
const RETRY_MS = 1000;
const UNANSWERED_MS = 8000;
/** Another tab's unfinished stroke is forgotten after this long: it was a tap or a laser, or was cancelled. */
export const UNFINISHED_MS = 1500;
/** Another tab has this long to deliver its own events. Then this one sends them too, in case that one is closed. */
const TAKE_UP_MS = 1500;

/**
 * Fires "change" (events, items or connection), "points" (another tab's pen moved), "problem" (detail: message)
 * and "guess" (detail: a symbol recogniser's answer during a long stroke).
 */
export class Sketch extends EventTarget {
  /** @type {"connecting" | "online" | "offline" | "deleted" | "forbidden"} */
  connection = "connecting";
  /** Whether the server's copy has arrived at least once. */
  loaded = false;
  /** Why the server cannot save just now, if it said so. @type {string | null} */
  delay = null;
  items = new Items();
  /** Strokes being drawn in other tabs, and laser trails. @type {Map<string, {points: Point[], timer: number} & Manner>} */
  remote = new Map();
  /** @type {Map<string, SketchEvent>} */
  #saved = new Map();
  /** @type {Message[]} */
  #stateParts = [];
  /** @type {Map<number, (answer: Message | null) => void>} */
  #questions = new Map();
  #asked = 0;
  /** @type {string | null} */
  #inFlight = null;
  #resendTimer = 0;
  #takeUpTimer = 0;
  #closed = new AbortController();
  #socket;

  /** @param {string} path of the sketch's socket */
  constructor(path) {
    super();
    this.outbox = new Outbox(path);
    this.history = new History(this.outbox.events);
    this.#socket = new Socket(path, { message: (message) => this.#receive(message), lost: (code) => this.#lost(code) });
    addEventListener("storage", (change) => this.#noteStored(change), { signal: this.#closed.signal });
  }

  /** Appends events that are undone as one. @param {Draft[]} drafts @param {string} [group] a newId() */
  add(drafts, group = newId()) {
    for (const event of drafts.map((draft, index) => ({ id: `${group}_${index}`, ...draft }))) {
      this.outbox.add(event);
      this.history.add(event);
    }
    this.#changed();
  }

  undo() {
    if (this.history.undo.length) this.add([{ type: "undo", targets: this.history.undo }]);
  }

  redo() {
    if (this.history.redo.length) this.add([{ type: "redo", targets: this.history.redo }]);
  }

  /** Shows other tabs part of an unfinished stroke. @param {string} stroke @param {Point[]} points @param {Manner} [manner] */
  stream(stroke, points, manner) {
    this.#socket.send({ type: "points", stroke, points, ...manner });
  }

  /**
   * Adds to a stroke of `remote`. A laser's points get the time at which they came, and are dropped as they fade.
   * @param {string} id @param {Point[]} points @param {Manner} manner
   */
  showPoints(id, points, { pen, laser }) {
    if (this.#saved.has(id)) return;
    const [stroke, now] = [this.remote.get(id) ?? { points: [], timer: 0, pen, laser }, performance.now()];
    if (laser) stroke.points = stroke.points.filter(([, , time]) => now - time < UNFINISHED_MS);
    stroke.points.push(...(laser ? points.map(([x, y]) => [x, y, now]) : points));
    clearTimeout(stroke.timer);
    stroke.timer = setTimeout(() => this.remote.delete(id) && this.dispatchEvent(new Event("points")), UNFINISHED_MS);
    this.remote.set(id, stroke);
    this.dispatchEvent(new Event("points"));
  }

  /** @param {Message} question @returns {Promise<Message | null>} null when the server does not answer */
  ask(question) {
    if (this.connection !== "online") return Promise.resolve(null);
    const n = ++this.#asked;
    this.#socket.send({ ...question, n });
    return new Promise((resolve) => {
      this.#questions.set(n, resolve);
      setTimeout(() => resolve(null), UNANSWERED_MS);
    }).finally(() => this.#questions.delete(n));
  }

  /** Resolves once the server has every event, or cannot be reached. @returns {Promise<boolean>} whether it has */
  async flushed() {
    while (this.outbox.events.length && ["online", "connecting"].includes(this.connection) && !this.delay) {
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
    }
    return this.outbox.events.length === 0;
  }

  close() {
    this.#closed.abort();
    clearTimeout(this.#resendTimer);
    clearTimeout(this.#takeUpTimer);
    this.#socket.close();
  }

  /** @param {StorageEvent} change */
  #noteStored(change) {
    if (this.#takeUpTimer || !this.outbox.isAddedBy(change)) return;
    this.#takeUpTimer = setTimeout(() => {
      this.#takeUpTimer = 0;
      this.#takeUpUnsaved();
      this.#changed();
    }, TAKE_UP_MS);
  }

  #takeUpUnsaved() {
    this.outbox.takeUp();
    for (const { id } of [...this.outbox.events]) if (this.#saved.has(id)) this.outbox.remove(id);
    this.#reorder();
  }

  /** For when events were taken out, or came in before others. */
  #reorder() {
    this.history = new History([...this.#saved.values(), ...this.outbox.events]);
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "state") this.#takeState(message);
    else if (message.type === "ack") this.#takeSaved(this.outbox.remove(message.id), message);
    else if (message.type === "event") this.#takeSaved(message.event, message);
    else if (message.type === "points")
      this.showPoints(message.stroke, message.points, /** @type {Manner} */ (message));
    else if (NEWS.includes(message.type)) this.dispatchEvent(new CustomEvent(message.type, { detail: message }));
    else if (message.type === "error") this.#takeError(message);
    else if (message.type !== "pong") this.#questions.get(message.n)?.(message);
  }

  /** @param {Message} part */
  #takeState(part) {
    this.#stateParts.push(part);
    if (part.more) return;
    const parts = this.#stateParts.splice(0);
    this.#saved = new Map(parts.flatMap(({ events }) => events).map((event) => [event.id, event]));
    this.items = new Items(parts.flatMap(({ items }) => items));
    this.#takeUpUnsaved();
    this.connection = "online";
    this.loaded = true;
    this.#changed();
  }

  /** @param {SketchEvent | undefined} event @param {Message} patch */
  #takeSaved(event, { put, drop }) {
    if (event) {
      this.outbox.remove(event.id); // Another tab may have delivered it for us.
      this.remote.delete(event.id);
      this.#saved.set(event.id, event);
      if (!this.history.get(event.id)) {
        if (this.outbox.events.length) this.#reorder();
        else this.history.add(event);
      }
    }
    this.items.patch(put, drop);
    this.delay = null;
    this.#changed();
  }

  /** @param {Message} error */
  #takeError({ id, retry, message }) {
    if (!retry) {
      if (this.outbox.remove(id)) this.#reorder();
      this.delay = null;
      this.dispatchEvent(new CustomEvent("problem", { detail: message }));
    } else if (this.#inFlight) {
      this.delay = message;
      this.#resendAfter(RETRY_MS);
    }
    this.#changed();
  }

  /** @param {number | null} code */
  #lost(code) {
    this.connection = code === null ? "offline" : code === DELETED ? "deleted" : "forbidden";
    if (code === DELETED) {
      for (const { id } of [...this.outbox.events]) this.outbox.remove(id);
      this.#reorder();
    }
    this.#inFlight = null;
    this.#stateParts = [];
    for (const resolve of this.#questions.values()) resolve(null);
    this.#changed();
  }

  #changed() {
    this.#sendNext();
    this.dispatchEvent(new Event("change"));
  }

  /** One event is in flight at a time, so that none can overtake another that has to be sent again. */
  #sendNext() {
    const [event] = this.outbox.events;
    if (event?.id === this.#inFlight) return;
    this.#inFlight = null;
    if (!event || this.connection !== "online") return;
    this.#inFlight = event.id;
    this.#socket.send({ type: "event", event });
    this.#resendAfter(UNANSWERED_MS);
  }

  /** @param {number} wait in milliseconds */
  #resendAfter(wait) {
    clearTimeout(this.#resendTimer);
    this.#resendTimer = setTimeout(() => {
      this.#inFlight = null;
      this.#sendNext();
    }, wait);
  }
}

/**
 * Sends what closed pages left in their outboxes.
 * @param {string} [own] the socket path that this page looks after itself
 * @returns {Promise<boolean>} whether anything was delivered
 */
export async function deliverLeftovers(own) {
  let delivered = false;
  for (const path of pathsWithLeftovers()) {
    if (path === own) continue;
    const sketch = new Sketch(path);
    if ((await sketch.flushed()) && sketch.loaded) delivered = true;
    sketch.close();
  }
  return delivered;
}
