/** The card that opens on a tap, where one more tap puts a misreading right. */

import { grown, meet } from "../ink/geometry.js";
import { ignoreSecondTaps } from "../ink/second-taps.js";
import { button, byId, icon, onClick, part } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { KEPT_OFFLINE } from "./board.js";
import { Entry } from "./entry.js";
import { edgeName, labelOf, lacksWeight, parallelTo } from "./graph.js";
import { PENS } from "./notes/pens.js";
import { swatch } from "./notes/tray.js";
import { anchorOf, spanOf } from "./picture.js";
import { overlap, place } from "./place.js";

/**
 * @import { Box } from "../ink/geometry.js"
 * @import { Draft } from "../live/sketch.js"
 * @import { Board } from "./board.js"
 * @import { Edge, Node, Part } from "./graph.js"
 * @import { Target } from "./hit.js"
 * @import { Side } from "./place.js"
 */

export const ROLES = { node: "Node", name: "Name", edge: "Edge", weight: "Weight", ink: "Just ink" };
/** @type {Side[]} */
const SIDES = ["below", "right", "left", "above"];
/** In pixels, for the gaps above and below the card. */
const CLEARANCE = 24;
const MOST_ALTERNATIVES = 5;
/** Ink within so many node radii of a weight's place is written there, on either side of the edge. */
const AT_WEIGHT = 1.5;

/** @param {Node | Edge} item */
const textOf = (item) => (item.kind === "node" ? item.label : (item.text ?? String(item.weight ?? "")));

export class Fixer {
  /** @type {Target | null} */
  #target = null;
  /** Where the keyboard focus goes back to. @type {Element | null} */
  #opener = null;
  /** How far the drawing was moved to make room. */
  #slid = 0;
  #card = part("fixer");
  #field = byId("fixer-text", HTMLInputElement);
  #board;
  #entry;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.#entry = new Entry(board, this.#field, {
      done: () => this.#setText(this.#field.value),
      offer: (alternatives) => this.#offer(alternatives),
      complain: (message) => this.#note(message),
    });
    part("fixer-form").addEventListener("submit", async (event) => {
      event.preventDefault();
      const target = this.#target;
      await this.#entry.settled;
      if (target === this.#target) this.#setText(this.#field.value);
    });
    // The field takes keys at once, but an on-screen keyboard covers the board only when it is asked for.
    this.#field.addEventListener("pointerdown", () => (this.#field.inputMode = "text"));
    ignoreSecondTaps(this.#card);
    onClick("fixer-close", () => this.close());
    board.addEventListener("graph", () => this.#follow());
    board.addEventListener("options", () => this.#place());
    for (const type of ["view", "resize"]) board.surface.addEventListener(type, () => this.#place());
  }

  /** Whether the weight entry box is open. */
  get entering() {
    return this.#target?.part.kind === "edge" && this.#target.text;
  }

  /**
   * Ink on the board closes the card. The entry box waits, unless the weight is being written in its place instead.
   * @param {Box} ink @returns {boolean} whether it is still open
   */
  outlasts(ink) {
    const { picture } = this.#board;
    const edge = this.entering && this.#target?.part;
    if (edge && !meet(ink, grown(anchorOf(picture, edge), AT_WEIGHT * picture.unit))) return true;
    this.close();
    return false;
  }

  /** @param {Target} target */
  open({ part: asked, text }) {
    // The matrix's parts lack what was typed offline.
    const item = this.#board.find(asked.id) ?? asked;
    const target = { part: item, text };
    if (!this.#target) this.#opener = document.activeElement;
    this.#target = target;
    this.#slideBack();
    this.#board.reveal(item.id);
    this.#board.editing = item.id;
    this.#board.recompose();
    this.#entry.reset();
    this.#field.value = item.kind === "unread" ? "" : textOf(item);
    this.#field.inputMode = "none";
    this.#fill(target);
    this.#card.hidden = false;
    if (!this.#place()) this.#makeRoom(item);
    (part("fixer-form").hidden ? this.#card : this.#field).focus({ preventScroll: true });
    this.#field.setSelectionRange(0, this.#field.value.length);
  }

  /** @returns {boolean} whether it was open */
  close() {
    if (!this.#target) return false;
    if (this.#opener instanceof HTMLElement && this.#card.contains(document.activeElement)) this.#opener.focus();
    this.#target = null;
    this.#card.hidden = true;
    this.#slideBack();
    this.#entry.reset();
    this.#board.editing = null;
    this.#board.surface.invalidate();
    return true;
  }

  /** Keeps up with a late reading, or a change made elsewhere. What the user has entered stays. */
  #follow() {
    if (!this.#target) return;
    const was = this.#target.part;
    const item = this.#board.find(was.id);
    if (!item || item.kind !== was.kind) return void this.close();
    if (JSON.stringify(item) === JSON.stringify(was)) return;
    if (item.kind !== "unread" && was.kind !== "unread" && this.#field.value === textOf(was)) {
      this.#field.value = textOf(item);
      this.#field.setSelectionRange(0, this.#field.value.length);
    }
    this.#target.part = item;
    this.#fill(this.#target);
    this.#place();
  }

  /** Everything on the card but the field's text. @param {Target} target */
  #fill(target) {
    const item = target.part;
    const takesText = item.kind === "node" || this.entering;
    const noun = this.#noun(item);
    part("fixer-title").textContent = this.#title(target);
    part("fixer-form").hidden = !takesText;
    part("entry").hidden = part("entry-method").hidden = !this.entering;
    this.#note(item.hint ?? "");
    this.#field.setAttribute("aria-label", noun === "weight" ? "Weight" : "Label");
    this.#entry.expect(noun);
    this.#field.placeholder = this.entering ? `No ${noun}` : "Automatic";
    this.#offer(item.kind !== "unread" && takesText ? item.alternatives : []);
    part("fixer-actions").replaceChildren(...this.#actions(target));
    part("fixer-traits").replaceChildren(...this.#traits(item));
    part("fixer-colours").replaceChildren(...this.#colours(item));
    this.#showParallel(target);
    this.#showRoles(target);
  }

  /** What the text of a part is called. An edge that has none goes by the others. @param {Part} item */
  #noun(item) {
    const { automaton, edges } = this.#board.graph;
    if (item.kind !== "edge" || automaton) return "label";
    const written = labelOf(item) ? [item] : edges.filter(labelOf);
    return written.filter(({ text }) => text).length > written.length / 2 ? "label" : "weight";
  }

  /** @param {Target} target */
  #title({ part: item, text }) {
    if (item.kind === "unread") return item.note ? "Just ink" : "Unread ink";
    if (item.kind === "node") return `Node ${item.label}`;
    const about = this.#noun(item) === "weight" ? "Weight of" : "Label of";
    return `${text ? about : "Edge"} ${edgeName(this.#board.graph, item)}`;
  }

  /** Offers the other edges between the same nodes, which share a cell of the matrix. @param {Target} target */
  #showParallel({ part: item, text }) {
    const edges = item.kind === "edge" ? parallelTo(this.#board.graph, item) : [];
    const choices = edges.map((edge, index) => {
      const name = `#${index + 1}${textOf(edge) && `: ${textOf(edge)}`}`;
      return button({ "aria-pressed": String(edge.id === item.id) }, () => this.open({ part: edge, text }), name);
    });
    part("fixer-parallel").replaceChildren(...(edges.length > 1 ? choices : []));
  }

  /** @param {Part} item */
  #traits(item) {
    /** @param {string} trait @param {string} label @param {unknown} on */
    const toggle = (trait, label, on) => {
      const flip = () => this.#apply({ type: "traits", item: item.id, [trait]: !on });
      return button({ "aria-pressed": String(Boolean(on)) }, flip, icon(trait), label);
    };
    if (item.kind === "unread" || this.entering) return [];
    if (item.kind === "edge") return [toggle("dashed", "Dashed", item.dashed)];
    return [toggle("start", "Start", item.start_from), toggle("accepting", "Accepting", item.accepting)];
  }

  /** Only on a page that has note pens. @param {Part} item */
  #colours({ kind, id }) {
    if (kind === "unread" || this.entering || !document.getElementById("tray")) return [];
    return PENS.map((pen) => {
      const has = this.#board.picture.colours.get(id) === pen.colour;
      const choice = swatch(pen, { "aria-label": pen.name, "aria-pressed": String(has) });
      choice.addEventListener("click", () => {
        this.close();
        this.#board.edit([{ type: "colour", items: [id], colour: has ? null : pen.colour }]);
      });
      return choice;
    });
  }

  /** @param {string} message */
  #note(message) {
    part("fixer-note").textContent = message;
  }

  /** @param {string[]} alternatives */
  #offer(alternatives) {
    const others = alternatives.filter((text) => text !== this.#field.value).slice(0, MOST_ALTERNATIVES);
    part("fixer-alternatives").replaceChildren(...others.map((text) => button({}, () => this.#setText(text), text)));
  }

  /** @param {Target} target */
  #actions({ part: item }) {
    /** @param {string} picture @param {string} label @param {() => void} action */
    const action = (picture, label, action) => button({}, action, icon(picture), label);
    const actions = [];
    const missing = lacksWeight(this.#board.graph, item);
    if (item.kind !== "unread" && item.uncertain && (item.hint || !missing)) {
      actions.push(action("check", "Looks right", () => this.#apply({ type: "confirm", item: item.id })));
    }
    if (item.kind === "edge" && !this.entering) {
      actions.push(action("pen", `Set ${this.#noun(item)}`, () => this.open({ part: item, text: true })));
    }
    if (item.kind === "edge" && item.source !== item.target) {
      const label = item.directed ? "Reverse" : "Make arrow";
      actions.push(action("reverse", label, () => this.#apply({ type: "reverse", item: item.id })));
    }
    if (!(this.entering && item.kind === "edge" && !textOf(item) && !item.text_strokes.length)) {
      actions.push(action("trash", this.entering ? `Delete ${this.#noun(item)}` : "Delete", () => this.#delete()));
    }
    return actions;
  }

  /** @param {Target} target */
  #showRoles({ part: item }) {
    const strokes = item.kind === "edge" && this.entering ? item.text_strokes : item.strokes;
    const now = item.kind === "unread" ? item.note && "ink" : this.entering ? "weight" : item.kind;
    const others = Object.entries(ROLES).filter(([role]) => role !== now);
    part("fixer-role").hidden = strokes.length === 0;
    part("fixer-roles").replaceChildren(
      ...others.map(([role, label]) => button({}, () => this.#apply({ type: "role", strokes, role }), label)),
    );
  }

  #delete() {
    const item = this.#target?.part;
    if (!item) return;
    if (item.kind === "unread") return this.#apply({ type: "erase", strokes: item.strokes });
    if (!this.entering) return this.#apply({ type: "erase", item: item.id });
    const erase = item.text_strokes.length ? [{ type: "erase", strokes: item.text_strokes }] : [];
    this.#apply(...erase, { type: "text", item: item.id, text: "" });
  }

  /** @param {string} typed */
  #setText(typed) {
    const item = this.#target?.part;
    if (!item || item.kind === "unread") return;
    const text = typed.trim();
    if (text === textOf(item) && !(text && item.uncertain)) this.close();
    else this.#apply({ type: "text", item: item.id, text });
  }

  /** @param {Draft[]} drafts */
  #apply(...drafts) {
    this.close();
    this.#board.edit(drafts);
    if (this.#board.offline) toast(KEPT_OFFLINE);
  }

  /** A box of the board, in the window's pixels. @param {Box} onBoard @returns {Box} */
  #inWindow(onBoard) {
    const { surface } = this.#board;
    const { left, top } = surface.canvas.getBoundingClientRect();
    const box = surface.boxOnScreen(onBoard);
    return { left: box.left + left, top: box.top + top, right: box.right + left, bottom: box.bottom + top };
  }

  /** Goes beside the whole part, or failing that beside its weight. @returns {boolean} whether the part stays clear */
  #place() {
    const { picture } = this.#board;
    const item = this.#target && this.#board.find(this.#target.part.id);
    if (!item) return true;
    const [whole, anchor] = [spanOf, anchorOf].map((boxOfPart) => this.#inWindow(boxOfPart(picture, item)));
    const room = { width: innerWidth, height: innerHeight };
    const { style } = this.#card;
    style.maxHeight = `${innerHeight}px`;
    const avoid = [...document.querySelectorAll("[data-uncovered]")].map((each) => each.getBoundingClientRect());
    let card = place(this.#card, whole, room, SIDES, avoid);
    if (overlap(card, anchor)) card = place(this.#card, anchor, room, SIDES, avoid);
    // It may grow later, but downwards only, so that the pad stays under the pen.
    style.maxHeight = `${innerHeight - card.top}px`;
    return !overlap(card, whole);
  }

  /** On a small screen, slides the drawing up into the strip that the card leaves free. @param {Part} item */
  #makeRoom(item) {
    const { picture, surface } = this.#board;
    const strip = innerHeight - this.#card.offsetHeight - surface.canvas.getBoundingClientRect().top - CLEARANCE;
    const [whole, anchor] = [spanOf, anchorOf].map((boxOfPart) => surface.boxOnScreen(boxOfPart(picture, item)));
    const shown = [whole, anchor].find(({ top, bottom }) => bottom - top <= strip);
    if (!shown) return;
    this.#slid = Math.min(0, (strip - shown.top - shown.bottom) / 2);
    surface.pan(0, this.#slid);
  }

  #slideBack() {
    if (this.#slid) this.#board.surface.pan(0, -this.#slid);
    this.#slid = 0;
  }
}
