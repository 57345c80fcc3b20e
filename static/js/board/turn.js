/** "My turn": before a step that makes a choice, the user makes it, and the server says whether it was right. */

import { onClick, part, setPressed } from "../lib/dom.js";
import { RequestError, get } from "../lib/http.js";

/**
 * @import { Question } from "../run/frames.js"
 * @import { Part } from "./graph.js"
 */

export class Turn {
  on = false;
  /** What is being asked. @type {Question | null} */
  question = null;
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

  /** @param {Question | null | undefined} question about the step after the one on show */
  offer(question) {
    this.#moves++;
    this.question = (this.on && question) || null;
    part("run-question").textContent = this.question ? `${this.question.text} Tap it.` : "";
    part("run-view").classList.toggle("asking", this.on);
  }

  /**
   * @param {Part} guess @param {string} url @param {Record<string, string>} query names the run and the step
   * @param {() => void} advance shows that step
   */
  async judge(guess, url, query, advance) {
    const move = ++this.#moves;
    try {
      const { correct, text } = await (await get(url, { ...query, guess: guess.id })).json();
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
    part("run-verdict").textContent = text;
    part("run-verdict").classList.toggle("correct", correct);
  }
}
