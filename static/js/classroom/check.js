/** The button that has an answer graded, and what it says. */

import { el, onClick, pageConfig, part, setEnabled } from "../lib/dom.js";
import { RequestError } from "../lib/http.js";
import { lesson, tell } from "./lesson.js";

/** @param {"correct" | "wrong" | "note" | ""} kind @param {string} [heading] @param {string} [text] */
export function showVerdict(kind, heading = "", text = "") {
  part("verdict").dataset.kind = kind;
  part("verdict").replaceChildren(...(kind ? [el("b", {}, heading), ` ${text}`] : []));
}

/**
 * @param {() => Promise<string[] | null>} prepare gives the marks once the server has the work, or null if it has not
 * @returns {() => void} takes the verdict down, when the answer has changed
 */
export function enableChecking(prepare) {
  if (pageConfig().solved) showVerdict("correct", "Solved.", "Your teacher has your correct answer.");
  onClick("check", async () => {
    setEnabled("check", false);
    try {
      const marks = await prepare();
      if (!marks) throw new RequestError("Your latest strokes are not saved yet. Try again when they are.");
      const { correct, feedback } = await tell("answer", { task: lesson.state.task, marks });
      showVerdict(correct ? "correct" : "wrong", correct ? "Correct." : "Not yet.", feedback);
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      showVerdict("note", "Not graded.", error.message);
      if (error.details.doubts && !part("doubts").hidden) part("doubts").click();
    } finally {
      setEnabled("check", true);
    }
  });
  return () => showVerdict("");
}
