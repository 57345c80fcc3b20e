/** The button that has an answer graded, and what it says. */

import { showDoubts, showGrade, showVerdict } from "../exercises/verdict.js";
import { onClick, pageConfig, setEnabled } from "../lib/dom.js";
import { RequestError } from "../lib/http.js";
import { lesson, tell } from "./lesson.js";

/** @param {() => Promise<string[] | null>} prepare gives the marks once the server has the work, or null if it has not */
export function enableChecking(prepare) {
  if (pageConfig().solved) showVerdict("correct", "Solved.", "Your teacher has your correct answer.");
  onClick("check", async () => {
    setEnabled("check", false);
    try {
      const marks = await prepare();
      if (!marks) throw new RequestError("Your latest strokes are not saved yet. Try again when they are.");
      showGrade(await tell("answer", { task: lesson.state.task, marks }));
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      showVerdict("note", "Not graded.", error.message);
      showDoubts(error);
    } finally {
      setEnabled("check", true);
    }
  });
}
