/** Short hints beside the ink. They, and the page's messages, keep clear of the drawing and take no clicks. */

import { boxAround, boxOf, grown, sizeOf } from "../ink/geometry.js";
import { el, part } from "../lib/dom.js";
import { Clearing } from "./clearing.js";
import { anchorOf } from "./picture.js";
import { isRing } from "./selecting/ring.js";

/**
 * @import { Box, Point } from "../ink/geometry.js"
 * @import { Board } from "./board.js"
 */

const SHOWN_MS = 9000;
const MOST_SHOWN = 2;
const SMALLEST_RING = 30;
/** Screen pixels that stay free round what a hint is about, for its badge and for the pen. */
const ELBOW_ROOM = 18;
const OFF_CORNER = 3;
const SETTLING_MS = 120;

export class Hints {
  /** What has been said about each part, so that it is said once. @type {Map<string, string>} */
  #said = new Map();
  /** @type {Map<string, {element: HTMLElement, anchor: Box, timer: number}>} */
  #shown = new Map();
  /** False until the stored board has arrived: its old doubts are marked, but not spoken again. */
  #speaking = false;
  #timer = 0;
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    board.addEventListener("picture", () => this.#update());
    for (const type of ["view", "resize"]) board.surface.addEventListener(type, () => this.#arrangeSoon());
    board.addEventListener("page", () => [...this.#shown.keys()].forEach((key) => this.hide(key)));
    part("toast").addEventListener("shown", () => this.#arrange());
  }

  /** Shows a hint of the page's own. @param {string} key @param {string} text @param {Box} anchor in the plane */
  say(key, text, anchor) {
    this.hide(key);
    const element = part("hints").appendChild(el("p", { class: "hint" }, text));
    this.#shown.set(key, { element, anchor, timer: setTimeout(() => this.hide(key), SHOWN_MS) });
    for (const older of [...this.#shown.keys()].slice(0, -MOST_SHOWN)) this.hide(older);
    this.#arrange();
  }

  /** @param {string} key the id of a part, or a key given to `say` */
  hide(key) {
    const hint = this.#shown.get(key);
    hint?.element.remove();
    clearTimeout(hint?.timer);
    this.#shown.delete(key);
  }

  /** @param {Point[]} points of a stroke just drawn */
  checkBorder(points) {
    const { surface } = this.#board;
    const box = boxOf(points);
    if (isRing(points) && sizeOf(box) * surface.scale > SMALLEST_RING && !surface.shows(box)) {
      this.say("border", "This circle runs over the edge of the window. Pan or zoom out to see all of it.", box);
    }
  }

  #update() {
    const board = this.#board;
    const { picture } = board;
    const unread = picture.unread.filter(({ note }) => !note);
    const hinted = [...picture.nodes, ...picture.edges, ...unread].filter(({ hint }) => hint);
    for (const [id, text] of this.#said) {
      if (hinted.some((each) => each.id === id && each.hint === text)) continue;
      this.#said.delete(id);
      this.hide(id);
    }
    for (const each of hinted) {
      if (!each.hint || this.#said.has(each.id) || board.isWet(each) || board.config.readOnly) continue;
      this.#said.set(each.id, each.hint);
      if (this.#speaking) this.say(each.id, each.hint, anchorOf(picture, each));
    }
    this.#speaking = board.sketch.loaded;
    this.#arrangeSoon();
  }

  #arrangeSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.#board.wet() ? this.#arrangeSoon() : this.#arrange()), SETTLING_MS);
  }

  #arrange() {
    const [{ surface }, toast] = [this.#board, part("toast")];
    if (!surface.canvas.isConnected || !(this.#shown.size || toast.textContent)) return;
    const clearing = new Clearing(this.#board);
    const corner = surface.canvas.getBoundingClientRect();
    /** Where the canvas has no room, it lies on the page's title. @param {HTMLElement} element @param {Box} anchor */
    const put = (element, anchor) => {
      const [x, y] = clearing.find(element, anchor) ?? [OFF_CORNER - corner.x, OFF_CORNER - corner.y];
      Object.assign(element.style, { inset: `${corner.y + y}px auto auto ${corner.x + x}px`, translate: "none" });
    };
    const hints = [...this.#shown.values()].map(({ element, anchor }) => ({
      element,
      box: surface.boxOnScreen(anchor),
    }));
    for (const { box } of hints) clearing.take(grown(box, ELBOW_ROOM));
    for (const { element, box } of hints) put(element, box);
    if (toast.textContent) put(toast, boxAround([surface.width / 2, surface.height], 0, 0));
  }
}
