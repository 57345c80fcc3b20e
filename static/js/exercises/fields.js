/** The fields that a teacher fills in for a kind of exercise. sketchsite/classroom/exercises/registry.py names them. */

import { el, pageConfig } from "../lib/dom.js";

/**
 * @import { Board } from "../board/board.js"
 * @typedef {{kind: string, title: string, about: string, follows: string, fields: string[]}} Kind
 * @typedef {{kinds: Kind[], algorithms: {name: string, title: string, takes: string[]}[]}} Catalogue
 * @typedef {HTMLInputElement | HTMLSelectElement} Control
 */

/** A field that is not named here is a line of text, labelled with its name. @type {Record<string, string>} */
const LABELS = { source: "From", target: "To", after: "Choices already made", task: "What to draw" };
/** @type {Record<string, string>} */
const EXAMPLES = {
  word: "abba",
  language: "words over a and b that end in ab",
  task: "Draw a graph with no Euler tour.",
};
/** What a field holds where an algorithm has a say in it. */
const INPUTS = ["source", "target", "word"];

/** @returns {Catalogue} */
export const catalogue = () => pageConfig().catalogue;

export class KindFields {
  element = el("div", { class: "kind-fields" });
  /** @type {Map<string, Control>} */
  #controls = new Map();
  #kind;
  #board;

  /** @param {Kind} kind @param {Board} board whose nodes are offered @param {Record<string, any>} given first values */
  constructor(kind, board, given) {
    this.#kind = kind;
    this.#board = board;
    for (const name of kind.fields.filter((each) => each !== "step")) {
      const control = this.#control(name);
      this.#controls.set(name, control);
      this.element.append(el("label", {}, LABELS[name] ?? name[0].toUpperCase() + name.slice(1), control));
      const value = given[name];
      if (value && control instanceof HTMLSelectElement && INPUTS.includes(name)) control.add(new Option(value, value));
      if (value || value === 0) control.value = value;
    }
    this.element.addEventListener("change", () => this.#showTaken());
    this.#showTaken();
    this.offerNodes();
  }

  /** The exercise, as the server takes it. */
  read() {
    const values = [...this.#controls].map(([name, { type, value }]) => [name, type === "number" ? Number(value) : value]);
    return { kind: this.#kind.kind, ...Object.fromEntries(values) };
  }

  /** Call it when the graph has changed. */
  offerNodes() {
    const labels = [...this.#board.graph.labels.values()];
    const [s, t] = ["s", "t"].map((name) => labels.find((label) => label.toLowerCase() === name));
    const guesses = s && t ? { source: s, target: t } : { source: labels[0], target: labels.at(-1) };
    for (const [name, guess = ""] of Object.entries(guesses)) {
      const select = this.#controls.get(name);
      if (!select || !this.#board.sketch.loaded) continue;
      const chosen = labels.includes(select.value) && select.dataset.guessed !== select.value ? select.value : "";
      select.replaceChildren(...labels.map((label) => new Option(label, label)));
      select.dataset.guessed = chosen ? "" : guess;
      select.value = chosen || select.dataset.guessed;
    }
  }

  /** @param {string} name @returns {Control} */
  #control(name) {
    if (name === "source" || name === "target") return el("select");
    if (name === "after") return el("input", { type: "number", min: "0", value: "2" });
    if (name !== "algorithm") return el("input", { type: "text", maxlength: "500", placeholder: EXAMPLES[name] ?? "" });
    return el("select", {}, ...catalogue().algorithms.map(({ name, title }) => new Option(title, name)));
  }

  #showTaken() {
    const chosen = catalogue().algorithms.find(({ name }) => name === this.#controls.get("algorithm")?.value);
    for (const name of chosen ? INPUTS : [])
      this.#controls.get(name)?.parentElement?.toggleAttribute("hidden", !chosen?.takes.includes(name));
  }
}
