/** What happens on one page or trial, timed by the clock that the pen's points have. It survives a reload. */

/**
 * @import { Step } from "./courier.js"
 * @import { Place } from "./route.js"
 * @import { Shelf } from "./shelf.js"
 * @typedef {{at: number, what: string, detail?: string}} Action see sketchsite/studies/results/actions.py
 */

/** Well below the server's limit, so that the action which ends a trial always has room. */
const MOST_ACTIONS = 10_000;

export const now = () => Number((performance.timeOrigin + performance.now()).toFixed(1));

/** @param {Place} place */
const nameOf = ({ passed, position }) => `log-${passed}-${position}`;

/** Undoes a step that was refused, so that its page has its answers and times again. @param {Shelf} shelf @param {Step} step */
export function restoreLog(shelf, step) {
  const ending = step.log.at(-1);
  const actions = [...step.log.slice(0, -1), { at: ending.at, what: "away" }];
  shelf.put(nameOf(step), { actions, answers: step.answers ?? {} });
}

export class Log {
  /** @type {Action[]} */
  actions;
  /** A questionnaire's, so far. @type {Record<string, string>} */
  answers;
  #shelf;
  #name;
  #closed = new AbortController();

  /** @param {Shelf} shelf @param {Place} place */
  constructor(shelf, place) {
    this.#shelf = shelf;
    this.#name = nameOf(place);
    ({ actions: this.actions, answers: this.answers } = shelf.get(this.#name) ?? { actions: [], answers: {} });
    this.note("shown");
    if (document.hidden) this.note("away");
    document.addEventListener("visibilitychange", () => this.note(document.hidden ? "away" : "returned"), {
      signal: this.#closed.signal,
    });
  }

  /** @param {string} what @param {string} [detail] */
  note(what, detail) {
    if (this.actions.length < MOST_ACTIONS) this.actions.push({ at: now(), what, detail });
    this.save();
  }

  /** @param {string} what */
  has(what) {
    return this.actions.some((action) => action.what === what);
  }

  save() {
    if (!this.#closed.signal.aborted) this.#shelf.put(this.#name, { actions: this.actions, answers: this.answers });
  }

  /** All of it, with the step that ends it. @param {string} step @param {number} [at] @returns {Action[]} */
  endedBy(step, at = now()) {
    return [...this.actions, { at, what: step }];
  }

  /** It goes on when its page is shown again. */
  setAside() {
    this.note("away");
    this.#closed.abort();
  }

  /** Once a step has taken it over. */
  discard() {
    this.#closed.abort();
    this.#shelf.remove(this.#name);
  }
}
