/** How to draw each description, fetched when it is first wanted. */

import { RequestError, get } from "../lib/http.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @typedef {{picture: Point[][] | null, parts: string, rules: string[]}} Guide
 */

/** Fires "change" when one arrives. */
export class Guides extends EventTarget {
  /** @type {Map<string, Guide>} */
  #known = new Map();
  /** @type {Map<string, Promise<Guide | undefined>>} */
  #asked = new Map();
  #url;

  /** @param {string} url */
  constructor(url) {
    super();
    this.#url = url;
  }

  /** The guide if it is here. If not, it is sent for. @param {string} label */
  peek(label) {
    this.load(label);
    return this.#known.get(label);
  }

  /** One that cannot be had now is asked for again next time. @param {string} label */
  load(label) {
    if (!this.#asked.has(label)) this.#asked.set(label, this.#fetch(label));
    return this.#asked.get(label);
  }

  /** @param {string} label */
  async #fetch(label) {
    try {
      this.#known.set(label, await (await get(this.#url, { label })).json());
      this.dispatchEvent(new Event("change"));
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      this.#asked.delete(label);
    }
    return this.#known.get(label);
  }
}
