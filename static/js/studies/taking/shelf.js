/** What this browser keeps for a participant until the server has it. Each value has a key of its own, for other tabs' sake. */

import { storedKeys } from "../../lib/storage.js";

const PREFIX = "sketchsite-take-1";

/** The step addresses of all participants for whom something is kept. */
export const addressesOnShelves = () => new Set(storedKeys(PREFIX).map(([address]) => address));

export class Shelf {
  #address;

  /** @param {string} address to which the participant's steps are posted */
  constructor(address) {
    this.#address = address;
  }

  names() {
    return storedKeys(PREFIX).flatMap(([address, name]) => (address === this.#address ? name : []));
  }

  /** @param {string} name @returns {any} */
  get(name) {
    return this.names().includes(name) ? JSON.parse(localStorage.getItem(this.#key(name)) ?? "null") : null;
  }

  /** @param {string} name @param {unknown} value @returns {boolean} whether there was room */
  put(name, value) {
    try {
      localStorage.setItem(this.#key(name), JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  /** @param {string} name */
  remove(name) {
    if (this.names().includes(name)) localStorage.removeItem(this.#key(name));
  }

  clear() {
    for (const name of this.names()) localStorage.removeItem(this.#key(name));
  }

  /** @param {string} name */
  #key(name) {
    return `${PREFIX} ${this.#address} ${name}`;
  }
}
