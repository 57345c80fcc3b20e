/** What the panel says of an answer. */

import { el, part } from "../lib/dom.js";

/**
 * @import { RequestError } from "../lib/http.js"
 * @typedef {{correct: boolean | null, heading?: string, feedback: string, changed?: boolean, partial?: boolean}} Grade
 *   `correct` is null until it is known, and `changed` says that the answer on show is another than was handed in
 */

/** @param {"correct" | "partial" | "wrong" | "note" | ""} kind @param {string} [heading] @param {string} [text] */
export function showVerdict(kind, heading = "", text = "") {
  part("verdict").dataset.kind = kind;
  part("verdict").replaceChildren(...(kind ? [el("b", {}, heading), ` ${text}`] : []));
}

/** @param {Grade} grade */
export function showGrade({ correct, heading, feedback, partial }) {
  if (correct === null) showVerdict("note", heading ?? "Handed in.", feedback);
  else if (partial) showVerdict("partial", heading, feedback);
  else showVerdict(correct ? "correct" : "wrong", heading ?? (correct ? "Correct." : "Not yet."), feedback);
}

/** Opens the first doubt on the board, if doubts are why the server refused. @param {RequestError} refusal */
export function showDoubts(refusal) {
  if (refusal.details.doubts && !part("doubts").hidden) part("doubts").click();
}
