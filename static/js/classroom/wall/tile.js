/** One student's place on the wall. Their board is painted over it, with the rest of its row. */

import { button, el } from "../../lib/dom.js";
import { lesson } from "../lesson.js";
import { manage } from "../teacher.js";

/** @import { Seat } from "../looking.js" */

export class Tile {
  #name = el("b");
  #outcome = el("span");
  #offline = el("span", { class: "outcome offline" }, "Offline");
  #link;
  #menu;

  /** @param {Seat} seat */
  constructor(seat) {
    this.seat = seat;
    this.#link = el("a", { href: `${lesson.urls.student}?student=${seat.id}` });
    this.#menu = button({ class: "tool" }, () => manage(seat.id, this.seat.nickname));
    const row = el("div", { class: "row" }, this.#name, this.#outcome, this.#menu);
    this.element = el("div", { class: "tile", role: "listitem" }, this.#offline, this.#link, row);
    this.label(seat);
  }

  /** @param {Seat} seat */
  label(seat) {
    const { nickname, correct, answered, online, board } = (this.seat = seat);
    this.#offline.hidden = online;
    this.#link.inert = board === null;
    if (this.#name.textContent !== nickname) {
      this.#name.textContent = nickname;
      this.#link.ariaLabel = `Open the work of ${nickname}`;
      this.#menu.ariaLabel = `Project or remove ${nickname}`;
    }
    this.#outcome.textContent = !answered ? "" : correct === null ? "Ungraded" : correct ? "Correct" : "Wrong";
    this.#outcome.className = `outcome ${this.#outcome.textContent.toLowerCase()}`;
  }
}
