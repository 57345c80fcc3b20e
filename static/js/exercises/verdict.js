/** What the panel says of an answer. */

import { el, part } from "../lib/dom.js";

/** @import { RequestError } from "../lib/http.js" */

/** @param {"correct" | "wrong" | "note" | ""} kind @param {string} [heading] @param {string} [text] */
export function showVerdict(kind, heading = "", text = "") {
  part("verdict").dataset.kind = kind;
  part("verdict").replaceChildren(...(kind ? [el("b", {}, heading), ` ${text}`] : []));
}

/** @param {{correct: boolean | null, feedback: string}} grade `correct` is null while there is nothing to tell */
export function showGrade({ correct, feedback }) {
  if (correct === null) showVerdict("note", "Handed in.", feedback);
  else showVerdict(correct ? "correct" : "wrong", correct ? "Correct." : "Not yet.", feedback);
}

/** Opens the first doubt on the board, if doubts are why the server refused. @param {RequestError} refusal */
export function showDoubts(refusal) {
  if (refusal.details.doubts && !part("doubts").hidden) part("doubts").click();
}
