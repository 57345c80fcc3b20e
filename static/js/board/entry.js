/** The weight entry box: a handwriting pad or a keypad that fills in a text field. */

import { Pad } from "../ink/pad.js";
import { byId, onClick, part, setPressed } from "../lib/dom.js";

/**
 * @import { Board } from "./board.js"
 * @typedef {object} Listener
 * @property {() => void} done a check mark was written
 * @property {(alternatives: string[]) => void} offer
 * @property {(message: string) => void} complain
 */

export class Entry {
  /** Resolves when the field holds the reading of all ink so far. @type {Promise<void>} */
  settled = Promise.resolve();
  #pad = new Pad(byId("entry-pad", HTMLCanvasElement));
  #written = "";
  /** Whether the pad takes any label. Otherwise it takes a number, and the signs that delete and finish. */
  #label = false;
  #board;
  #field;
  #listener;

  /** @param {Board} board @param {HTMLInputElement} field @param {Listener} listener */
  constructor(board, field, listener) {
    this.#board = board;
    this.#field = field;
    this.#listener = listener;
    this.#pad.addEventListener("stroke", () => (this.settled = this.#read()));
    onClick("entry-clear", () => {
      this.reset();
      field.value = "";
    });
    for (const key of part("keypad").querySelectorAll("button")) {
      key.addEventListener("click", () => this.#press(key.value));
    }
    board.addEventListener("options", () => this.#showMethod());
    this.#showMethod();
  }

  reset() {
    this.#pad.clear();
    this.#written = "";
  }

  /** @param {"weight" | "label"} noun what is to be written */
  expect(noun) {
    this.#label = noun === "label";
    part("entry-help").textContent = this.#label ? "Write here, then tap OK." : "Write here. ✓ ends, a dash leftwards deletes.";
    part("entry-pad").ariaLabel = `Write the ${noun} here`;
  }

  #showMethod() {
    const keypad = this.#board.options.weightInput === "keypad";
    part("keypad").hidden = !keypad;
    part("entry-writing").hidden = keypad;
    setPressed("entry-method", keypad);
  }

  /** @param {string} key a character, or "" to delete the selection or else one character */
  #press(key) {
    const field = this.#field;
    const [start, end] = [field.selectionStart ?? 0, field.selectionEnd ?? 0];
    field.setRangeText(key, key || start < end ? start : Math.max(0, end - 1), end, "end");
    field.focus();
  }

  async #read() {
    const { strokes } = this.#pad;
    const count = strokes.length;
    const reading = await this.#board.sketch.ask({
      type: "read",
      label: this.#label,
      strokes: strokes.map((points) => points.map(([x, y]) => [x, y])),
    });
    if (strokes !== this.#pad.strokes || count !== strokes.length) return;
    if (!reading) return this.#listener.complain("Handwriting cannot be read just now. Use the keypad.");
    // The old weight stands until something has been written in its place.
    if (reading.text || this.#written) this.#field.value = reading.text;
    this.#written = reading.text;
    // The first stroke of a letter may say nothing yet.
    if (!reading.text && !this.#label) this.#pad.clear();
    this.#listener.offer(reading.alternatives);
    if (reading.done) this.#listener.done();
  }
}
