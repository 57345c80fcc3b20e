/** A board's pages: their order, turning them, and the changes to them. sketchsite/boards/paging.py is the other end. */

import { RequestError, get, post } from "../lib/http.js";
import { toast } from "../lib/toast.js";

/**
 * @import { Board } from "../board/board.js"
 * @import { Leaves } from "./leaves.js"
 * @typedef {{id: string, seq: number}} Page
 * @typedef {object} BookConfig Whoever follows a teacher gets only `base`.
 * @property {string} base a page's address is this and its id
 * @property {string} [url]
 * @property {boolean} [editable]
 * @property {string | null} [location] for the address bar, with `{page}` for the id
 * @property {Page[]} [pages]
 * @property {Page[]} [deleted]
 * @typedef {"add" | "duplicate" | "move" | "delete" | "restore"} Action
 */

const SPARE_PAGES = 6;
/** How often, at most, the pen makes it ask for the pages. */
const CHECK_MS = 5_000;

/** Fires "change" when the pages have changed, or another is on show. The board fires "leave" and "page" round a turn. */
export class Book extends EventTarget {
  #board;
  #leaves;
  /** How each page was last zoomed and panned. @type {Map<string, {scale: number, origin: number[]}>} */
  #views = new Map();
  /** The page to turn to once the pen is lifted. @type {string | null} */
  #wanted = null;
  /** Counts requests, so that a late listing does not replace a newer one. */
  #asked = 0;

  /** @param {Board} board @param {Leaves} leaves */
  constructor(board, leaves) {
    super();
    this.#board = board;
    this.#leaves = leaves;
    this.config = board.config.book ?? { base: "" };
    /** The id of the page on show. */
    this.page = board.config.id;
    this.pages = this.config.pages ?? [];
    this.deleted = this.config.deleted ?? [];
    leaves.spare = this.config.url ? SPARE_PAGES : 0;
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => this.#wanted && this.turnTo(this.#wanted));
    }
    let checked = performance.now();
    // The page that she writes on may have been deleted on another device, with this one awake all the while.
    board.surface.canvas.addEventListener("pointerdown", () => {
      if (this.pages.length < 2 || performance.now() - checked < CHECK_MS) return;
      checked = performance.now();
      this.refresh();
    });
    this.#fetchAhead();
  }

  /** Of the page on show, from 0. */
  get index() {
    return this.pages.findIndex(({ id }) => id === this.page);
  }

  /** @param {string} page */
  addressOf(page) {
    return `${this.config.base}${page}/`;
  }

  /** @param {string} page */
  sketchOf(page) {
    this.#leaves.closeSpare();
    return this.#leaves.get(`/ws${this.addressOf(page)}`);
  }

  /** Whether the server has all that was drawn, on whichever page. */
  flushed() {
    return this.#leaves.flushed();
  }

  /** Also learns of pages that were added or moved on another device meanwhile. @param {number} by pages */
  turn(by) {
    const next = this.pages[this.index + by];
    if (next) this.turnTo(next.id);
    this.refresh();
  }

  /** A stroke that is under way ends on the page where it began. @param {string} page */
  turnTo(page) {
    const board = this.#board;
    const { config, surface, sketch } = board;
    this.#wanted = board.wet() || board.erasing.size || board.drag || board.loop ? page : null;
    if (this.#wanted || (page === this.page && sketch.connection !== "forbidden")) return;
    const wasOffline = board.offline;
    board.dispatchEvent(new Event("leave"));
    // A page that she flicked past before it had loaded is still to be brought into view.
    if (sketch.loaded) this.#views.set(this.page, { scale: surface.scale, origin: surface.origin });
    const [address, view] = [this.addressOf(page), this.#views.get(page)];
    this.page = config.id = page;
    config.socket = `/ws${address}`;
    Object.assign(config.urls, { run: `${address}run/`, export: `${address}export/` });
    if (this.config.location) {
      config.urls.board = this.config.location.replace("{page}", page);
      board.keepAddress();
    }
    Object.assign(surface, view ?? { scale: 1, origin: [0, 0] }).pan(0, 0);
    this.#leaves.show(config.socket, () => board.dispatchEvent(new Event("page")));
    if (!view && sketch.loaded) board.keepInView();
    if (wasOffline && !sketch.loaded) toast("This page will show when the connection is back.");
    this.#fetchAhead();
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Asks the server for a change, and throws a RequestError if it is refused.
   * @param {Action} action @param {string} page @param {number} [to] where to move it, from 0
   * @returns {Promise<string>} the page that was made or changed
   */
  async change(action, page, to) {
    if (this.#board.offline) throw new RequestError("Changing pages needs the server. Try again when the connection is back.");
    if (action === "duplicate" && !(await this.sketchOf(page).flushed())) {
      throw new RequestError("The latest changes are not saved yet, so they would be missing from the copy.");
    }
    const answer = await post(this.config.url ?? "", this.#board.config.csrf, { action, page, to });
    this.#asked++;
    this.#board.keepAddress();
    this.#take(answer);
    return answer.page;
  }

  /** Learns of what other tabs and devices have changed. Offline, the pages stay as they are. */
  async refresh() {
    if (!this.config.url) return;
    const asked = ++this.#asked;
    try {
      const listing = await (await get(this.config.url, {})).json();
      if (asked !== this.#asked) return;
      if (this.config.editable && !listing.pages.some((/** @type {Page} */ { id }) => id === this.page)) {
        toast("That page was deleted in another window. What was on it can be restored under Pages.");
      }
      this.#take(listing);
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
    }
  }

  /** A deleted page gives way to the one before it: the class is not to see the next one yet. @param {{pages: Page[], deleted: Page[]}} listing */
  #take({ pages, deleted }) {
    const earlier = this.pages.slice(0, Math.max(this.index, 0));
    [this.pages, this.deleted] = [pages, deleted];
    const before = earlier.findLast((page) => pages.some(({ id }) => id === page.id));
    if (this.index < 0) this.turnTo((before ?? pages[0]).id);
    this.#fetchAhead();
    this.dispatchEvent(new Event("change"));
  }

  #fetchAhead() {
    const next = this.pages[this.index + 1];
    if (next) this.sketchOf(next.id);
  }
}
