/** "My turn": before a step that makes a choice, the user makes it, and the server says whether it was right. */

import { distance, insideRing } from "../ink/geometry.js";
import { onClick, part, setPressed } from "../lib/dom.js";
import { RequestError, get } from "../lib/http.js";
import { tracedEdges } from "./hit.js";
import { isRing } from "./selecting/ring.js";

/**
 * @import { Question } from "../run/frames.js"
 * @import { Point } from "../ink/geometry.js"
 * @import { Board } from "./board.js"
 * @typedef {{turn?: boolean, verdict?: string, correct?: boolean}} Standing what the class is shown of a turn
 */

export const HOW = { node: "Tap the node, or ring it.", edge: "Tap the edge, or draw along it." };
const BETWEEN = "Nothing to choose at this step. Tap the graph to skip ahead.";

/**
 * The one node or edge that a stroke picks. A ring picks the node or the weight in it; a line picks the edge that it
 * runs along, or the node that it goes to along one.
 * @param {Point[]} stroke @param {Question["kind"]} kind @param {Board} board @returns {string | undefined} its id
 */
export function meantBy(stroke, kind, { picture: { nodes, edges, unit } }) {
  /** @template T @param {T[]} things */
  const only = (things) => (things.length === 1 ? things[0] : undefined);
  const ringed = isRing(stroke) ? nodes.filter(({ x, y }) => insideRing([x, y], stroke)) : [];
  if (kind === "node" && ringed.length) return only(ringed)?.id;
  const traced = tracedEdges(stroke, edges, unit);
  const edge = only(edges.filter(({ id }) => traced.includes(id)));
  if (kind === "edge")
    return (edge ?? only(edges.filter(({ weight_at }) => isRing(stroke) && insideRing(weight_at, stroke))))?.id;
  if (!edge) return undefined;
  const [toSource, toTarget] = [edge.path[0], edge.path[edge.path.length - 1]].map((end) =>
    distance(end, stroke[stroke.length - 1]),
  );
  return toSource < toTarget ? edge.source : edge.target;
}

export class Turn {
  on = false;
  /** What is being asked. @type {Question | null} */
  question = null;
  #verdict = { verdict: "", correct: false };
  /** Counts guesses and steps, so that a late answer is dropped. */
  #moves = 0;

  /** @param {() => void} toggled */
  constructor(toggled) {
    onClick("my-turn", () => {
      this.on = !this.on;
      setPressed("my-turn", this.on);
      this.say("");
      toggled();
    });
  }

  /** @returns {Standing} */
  get standing() {
    return this.on ? { turn: true, ...this.#verdict } : {};
  }

  /**
   * @param {Question | null | undefined} question about the step after the one on show
   * @param {boolean} maySkip whether the user can go on to a later one
   */
  offer(question, maySkip = false) {
    this.#moves++;
    this.question = (this.on && question) || null;
    const otherwise = this.on && maySkip ? BETWEEN : "";
    part("run-question").textContent = this.question ? `${this.question.text} ${HOW[this.question.kind]}` : otherwise;
    part("run-view").classList.toggle("asking", this.on);
  }

  /**
   * @param {string} url @param {Record<string, string>} query names the run, the step and the guess
   * @param {() => void} advance shows that step
   */
  async judge(url, query, advance) {
    const move = ++this.#moves;
    try {
      const { correct, text } = await (await get(url, query)).json();
      if (move !== this.#moves) return;
      if (correct) advance();
      this.say(text, correct);
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      if (move === this.#moves) this.say(error.message);
    }
  }

  /** Shows a verdict, or none. @param {string} text */
  say(text, correct = false) {
    this.#verdict = { verdict: text, correct };
    part("run-verdict").textContent = text;
    part("run-verdict").classList.toggle("correct", correct);
  }
}
