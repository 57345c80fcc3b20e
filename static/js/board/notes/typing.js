/** Typing a note where the canvas was tapped. */

import { el } from "../../lib/dom.js";
import { colour } from "../../lib/palette.js";
import { LINE_HEIGHT, boxOfNote, notesAt } from "./notes.js";

/**
 * @import { Point } from "../../ink/geometry.js"
 * @import { Board } from "../board.js"
 * @import { TextNote } from "./notes.js"
 */

/** In screen pixels, at the zoom at which it is typed. */
const TYPE_SIZE = 24;
/** The server's limit. */
const LONGEST = 2000;
/** The field's width beyond its text, in type sizes. */
const SPARE = 1.5;
/** No line breaks before this width, in type sizes. The page slides aside for it. */
const SHORTEST_LINE = 9;

export class Typing {
  /** As it was before this typing; without an id if it is new. @type {TextNote | null} */
  #note = null;
  #field = el("textarea", {
    class: "typing",
    "aria-label": "Note",
    maxlength: String(LONGEST),
    wrap: "off",
    "data-floats": "",
    hidden: "",
  });
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    const { surface } = board;
    const field = this.#field;
    surface.canvas.after(field);
    field.addEventListener("input", () => {
      this.#wrap();
      this.#place();
      this.#reveal();
    });
    field.addEventListener("blur", () => document.hasFocus() && this.finish());
    field.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (key === "Escape" || (key === "Enter" && (ctrlKey || metaKey))) this.finish();
    });
    // A tablet's buttons take no focus. Presses on the canvas come through the tools.
    const pressed = (/** @type {Event} */ { target }) => target === field || target === surface.canvas || this.finish();
    addEventListener("pointerdown", pressed, { capture: true });
    board.addEventListener("leave", () => this.finish());
    addEventListener("pagehide", () => this.finish());
    document.addEventListener("visibilitychange", () => this.finish());
    surface.addEventListener("view", () => this.#place());
  }

  /** Edits the typed note at a point, or begins one there. @param {Point} point @param {number} reach */
  open([x, y], reach) {
    const board = this.#board;
    const size = TYPE_SIZE / board.surface.scale;
    const old = notesAt(board.picture.notes, [x, y], reach).findLast((note) => note.type === "typed");
    const top = y - (LINE_HEIGHT * size) / 2;
    this.#note = old ?? { type: "typed", id: "", text: "", x, y: top, size, colour: colour("ink") };
    Object.assign(this.#field, { value: this.#note.text, hidden: false });
    board.retyping = this.#note.id;
    board.recompose();
    this.#place();
    this.#reveal();
    this.#field.focus({ preventScroll: true });
  }

  /** Keeps what was typed. A note that was emptied is deleted. @returns {boolean} whether one was open */
  finish() {
    if (!this.#note) return false;
    const { id, ...note } = this.#note;
    const text = this.#field.value
      .replaceAll("\t", "    ")
      .replace(/[^\P{Cc}\n]|\p{Cs}|[\ufffe\uffff]/gu, "")
      .trimEnd();
    this.#note = null;
    this.#field.hidden = true;
    this.#board.retyping = null;
    this.#board.recompose();
    if (text === note.text) return true;
    const erasure = id ? [{ type: "erase", strokes: [id] }] : [];
    this.#board.edit(text ? [...erasure, { ...note, text: [...text].slice(0, LONGEST).join("") }] : erasure);
    return true;
  }

  /** A new note's last line breaks at a space when it reaches the edge of the canvas. */
  #wrap() {
    const [field, note, { surface }] = [this.#field, this.#note, this.#board];
    const [start, space] = ["\n", " "].map((character) => field.value.lastIndexOf(character) + 1);
    if (!note || note.id || space <= start + 1) return;
    const { left, right } = surface.boxOnScreen(boxOfNote({ ...note, text: field.value.slice(start) }));
    const size = note.size * surface.scale;
    if (right > Math.max(surface.width - size, left + SHORTEST_LINE * size)) field.setRangeText("\n", space - 1, space);
  }

  /** Pans until the note's end is in view, but never its start out of it. */
  #reveal() {
    if (!this.#note) return;
    const { surface } = this.#board;
    const { left, top, right, bottom } = surface.boxOnScreen(boxOfNote({ ...this.#note, text: this.#field.value }));
    const room = (this.#note.size * surface.scale) / 2;
    const across = Math.min(right + room - surface.width, left - room);
    const down = Math.min(bottom + room - surface.height, top - surface.covered - room);
    if (across > 0 || down > 0) surface.pan(-Math.max(across, 0), -Math.max(down, 0));
  }

  #place() {
    if (!this.#note) return;
    const { surface } = this.#board;
    const { left, top, right, bottom } = surface.boxOnScreen(boxOfNote({ ...this.#note, text: this.#field.value }));
    const size = this.#note.size * surface.scale;
    const width = Math.min(right - left + SPARE * size, Math.max(surface.width - left, size));
    const lengths = { left, top, width, height: bottom - top, fontSize: size };
    for (const [name, length] of Object.entries(lengths)) Reflect.set(this.#field.style, name, `${length}px`);
    Object.assign(this.#field.style, { color: this.#note.colour, lineHeight: LINE_HEIGHT });
  }
}
