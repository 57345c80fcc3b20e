/** Takes a participant's steps to the server in order, each behind its trial's ink, whenever there is a network. */

import { byId } from "../../lib/dom.js";
import { Sketch } from "../../live/sketch.js";
import { restoreLog } from "./log.js";
import { distanceTo } from "./route.js";
import { addressesOnShelves, Shelf } from "./shelf.js";

/**
 * @import { Place } from "./route.js"
 * @typedef {Place & {step: string, socket?: string} & Record<string, any>} Step see sketchsite/studies/taking/steps.py
 * @typedef {{status: number, place: Place, message?: string}} Receipt `place` is where the server has them now
 */

const RETRY_MS = 2000;
const PATIENCE_MS = 30_000;
const [CLOSED, GONE] = [403, 404];
const REFUSALS = [400, 422];

/** @param {Step} step */
const nameOf = (step) => `step-${distanceTo(step)}`;

/** @param {Step} a @param {Step} b */
const inOrder = (a, b) => distanceTo(a) - distanceTo(b);

/**
 * Fires "change", "receipt" (detail: a Receipt) for each answer, and "shut" when no step can arrive any more.
 * The steps behind one that is refused are kept until it has been taken again.
 */
export class Courier extends EventTarget {
  /** Oldest first. @type {Step[]} */
  waiting;
  /** Whether the last try failed. */
  stalled = false;
  /** Whether all that waits would survive closing the page. */
  durable = true;
  /** The sketches of trials that were left with ink unsent, by their sockets' paths. @type {Map<string, Sketch>} */
  #held = new Map();
  #busy = false;
  #timer = 0;
  #address;

  /** @param {string} address to which steps are posted */
  constructor(address) {
    super();
    this.#address = address;
    this.shelf = new Shelf(address);
    this.waiting = this.shelf
      .names()
      .filter((name) => name.startsWith("step-"))
      .map((name) => this.shelf.get(name))
      .sort(inOrder);
    addEventListener("online", () => this.deliver());
  }

  /** Queues a step forwards, and looks after its trial's sketch from here on. @param {Step} step @param {Sketch} [sketch] */
  add(step, sketch) {
    this.waiting = [...this.waiting, step].sort(inOrder);
    this.durable = this.shelf.put(nameOf(step), step) && this.durable;
    // Without a network, a hundred trials must not keep a hundred sockets trying.
    const sending = sketch?.outbox.events.length && (sketch.connection === "online" || !sketch.outbox.durable);
    if (sketch && step.socket && sending) this.#held.set(step.socket, sketch);
    else sketch?.close();
    this.dispatchEvent(new Event("change"));
    this.deliver();
  }

  /** Whether the step from this place has been taken, and waits here. @param {Place} place */
  has(place) {
    return this.waiting.some((step) => distanceTo(step) === distanceTo(place));
  }

  async deliver() {
    if (this.#busy) return;
    clearTimeout(this.#timer);
    this.#busy = true;
    while (this.waiting.length) {
      const [step] = this.waiting;
      const receipt = (await this.#inkHasArrived(step)) ? await this.post(step) : null;
      this.stalled = receipt === null;
      if (!receipt) {
        this.#timer = setTimeout(() => this.deliver(), RETRY_MS);
        break;
      }
      if (receipt.status === GONE) this.shelf.clear();
      if ([CLOSED, GONE].includes(receipt.status)) return void this.dispatchEvent(new Event("shut"));
      if (distanceTo(receipt.place) >= distanceTo(step)) {
        this.shelf.remove(nameOf(step));
        this.waiting = this.waiting.filter((each) => each !== step);
      }
      if (REFUSALS.includes(receipt.status)) restoreLog(this.shelf, step);
      this.dispatchEvent(new CustomEvent("receipt", { detail: receipt }));
      this.dispatchEvent(new Event("change"));
      if (this.waiting.every((each) => distanceTo(each) > distanceTo(receipt.place))) break;
    }
    this.#busy = false;
    this.durable ||= !this.waiting.length;
    this.dispatchEvent(new Event("change"));
  }

  /** Sends one step at once. @param {Step} step @returns {Promise<Receipt | null>} null if it must be sent again */
  async post(step) {
    try {
      const response = await fetch(this.#address, {
        method: "POST",
        headers: { "X-CSRFToken": byId("csrf", HTMLMetaElement).content, Accept: "application/json" },
        body: JSON.stringify(step),
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      // A device that was handed over is led to the start of the study.
      const status = response.redirected ? CLOSED : response.status;
      if ([CLOSED, GONE].includes(status)) return { status, place: step };
      if (response.ok) return { status, place: await response.json() };
      return REFUSALS.includes(status) ? { status, place: step, message: (await response.json()).message } : null;
    } catch {
      return null;
    }
  }

  /** Also true if the server will never take the ink, since its answer to the step then says why. @param {Step} step */
  async #inkHasArrived({ socket }) {
    if (!socket) return true;
    const sketch = this.#held.get(socket) ?? new Sketch(socket);
    const arrived = (await sketch.flushed()) || ["forbidden", "deleted"].includes(sketch.connection);
    if (arrived) this.#held.delete(socket);
    if (!this.#held.has(socket)) sketch.close();
    return arrived;
  }
}

/** Sends the steps that closed pages left behind. */
export function deliverLeftoverSteps() {
  for (const address of addressesOnShelves()) new Courier(address).deliver();
}
