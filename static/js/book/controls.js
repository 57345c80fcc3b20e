/** The page buttons in the bar, and the dialog of thumbnails. */

import { DOUBLE_TAP_MS, button, byId, el, icon, onClick, part, setEnabled } from "../lib/dom.js";
import { RequestError } from "../lib/http.js";
import { toast } from "../lib/toast.js";

/** @import { Action, Book, Page } from "./book.js" */

/** How often someone who only watches asks for the pages. */
const WATCH_MS = 10_000;

export class PageControls {
  #book;
  #dialog = byId("pages", HTMLDialogElement);
  /** Kept by page and event, so that a change of order loads none again. @type {Map<string, HTMLElement>} */
  #thumbnails = new Map();
  #busy = false;
  #last = { action: "", at: 0 };
  /** The page that is being dragged to another place. */
  #dragged = "";
  /** What the dialog now shows. */
  #listed = "";

  /** @param {Book} book */
  constructor(book) {
    this.#book = book;
    onClick("page-back", () => book.turn(-1));
    onClick("page-forward", () => book.turn(1));
    onClick("page-new", () => this.#add(book.page));
    onClick("page-add", () => this.#add(book.page));
    onClick("open-pages", async () => {
      part("pages-error").textContent = "";
      this.#dialog.showModal();
      this.#show();
      this.#focus(book.page);
      await book.flushed();
      book.refresh();
    });
    book.addEventListener("change", () => this.#show());
    for (const type of ["focus", "online"]) addEventListener(type, () => book.refresh());
    if (!book.config.editable) setInterval(() => document.hidden || book.refresh(), WATCH_MS);
    this.#show();
  }

  /** @param {string} after */
  async #add(after) {
    const page = await this.#change("add", after);
    if (page) this.#open(page);
  }

  /** @param {string} page */
  #open(page) {
    this.#dialog.close();
    this.#book.turnTo(page);
  }

  /**
   * A double tap is one change, even if the next page's button has slid under the finger by its second half.
   * @param {Action} action @param {string} page @param {number} [to]
   */
  async #change(action, page, to) {
    if (this.#busy || (action === this.#last.action && Date.now() - this.#last.at < DOUBLE_TAP_MS)) return undefined;
    this.#last = { action, at: Date.now() };
    this.#busy = true;
    part("pages-error").textContent = "";
    try {
      const changed = await this.#book.change(action, page, to);
      this.#focus(action === "delete" ? this.#book.page : changed);
      return changed;
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      if (this.#dialog.open) part("pages-error").textContent = error.message;
      else toast(error);
      this.#book.refresh();
      return undefined;
    } finally {
      this.#busy = false;
    }
  }

  /** @param {string} page */
  #focus(page) {
    if (this.#dialog.open) document.getElementById(`page-${page}`)?.focus();
  }

  #show() {
    const { pages, deleted, index, config } = this.#book;
    const [several, atEnd] = [pages.length > 1, index === pages.length - 1];
    part("pager").hidden = !several && !config.editable;
    part("page-back").hidden = !several;
    part("page-forward").hidden = !several || (atEnd && Boolean(config.editable));
    part("page-new").hidden = !several || !part("page-forward").hidden;
    setEnabled("page-back", index > 0);
    setEnabled("page-forward", !atEnd);
    part("page-number").textContent = several ? `${index + 1} / ${pages.length}` : "";
    const listed = JSON.stringify([pages, deleted, index]);
    if (!this.#dialog.open || listed === this.#listed) return;
    this.#listed = listed;
    const focused = document.activeElement?.id ?? "";
    part("page-list").replaceChildren(...pages.map((page, place) => this.#tile(page, place)));
    part("deleted-pages").hidden = deleted.length === 0;
    part("deleted-list").replaceChildren(
      ...deleted.map((page) => el("li", {}, button({}, () => this.#change("restore", page.id), this.#thumbnail(page), "Restore"))),
    );
    document.getElementById(focused)?.focus();
  }

  /** @param {Page} page @param {number} place */
  #tile(page, place) {
    const { pages, config, index } = this.#book;
    const attributes = { id: `page-${page.id}`, "aria-label": `Page ${place + 1}`, "aria-current": String(place === index) };
    const number = el("b", {}, String(place + 1));
    const tile = el("li", {}, button(attributes, () => this.#open(page.id), this.#thumbnail(page), number));
    if (!config.editable) return tile;
    /** @param {string} picture @param {string} label @param {boolean} possible @param {Action} action @param {number} [to] */
    const tool = (picture, label, possible, action, to) => {
      const name = label.replace("page", `page ${place + 1}`);
      const look = { class: "tool", "aria-label": name, title: name, ...(!possible && { disabled: "" }) };
      return button(look, () => this.#change(action, page.id, to), icon(picture));
    };
    const tools = [
      tool("back", "Move page earlier", place > 0, "move", place - 1),
      tool("forward", "Move page later", place < pages.length - 1, "move", place + 1),
      tool("duplicate", "Duplicate page", true, "duplicate"),
      tool("trash", "Delete page", pages.length > 1, "delete"),
    ];
    tile.append(el("div", {}, ...tools));
    tile.draggable = true;
    tile.addEventListener("dragstart", () => (this.#dragged = page.id));
    tile.addEventListener("dragend", () => (this.#dragged = ""));
    tile.addEventListener("dragover", (event) => this.#dragged && event.preventDefault());
    tile.addEventListener("drop", (event) => {
      event.preventDefault();
      if (this.#dragged !== page.id) this.#change("move", this.#dragged, place);
    });
    return tile;
  }

  /** @param {Page} page */
  #thumbnail({ id, seq }) {
    const src = `${this.#book.addressOf(id)}export/?format=svg&at=${seq}`;
    const known = this.#thumbnails.get(src);
    if (known) return known;
    const frame = el("span", { class: "page-thumbnail" });
    if (seq) frame.append(el("img", { loading: "lazy", alt: "", draggable: "false", src }));
    frame.firstChild?.addEventListener("error", () => {
      this.#thumbnails.delete(src);
      this.#listed = "";
      frame.replaceChildren();
    });
    this.#thumbnails.set(src, frame);
    return frame;
  }
}
