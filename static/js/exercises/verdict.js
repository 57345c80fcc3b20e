/** What the panel says of an answer. */

import { el, part } from "../lib/dom.js";

/**
 * @import { Board } from "../board/board.js"
 * @import { RequestError } from "../lib/http.js"
 * @typedef {{correct: boolean | null, heading?: string, feedback: string, changed?: boolean}} Grade
 *   `correct` is null until it is known, and `changed` says that the answer on show is another than was handed in
 */

/** @param {"correct" | "wrong" | "note" | ""} kind @param {string} [heading] @param {string} [text] */
export function showVerdict(kind, heading = "", text = "") {
  part("verdict").dataset.kind = kind;
  part("verdict").replaceChildren(...(kind ? [el("b", {}, heading), ` ${text}`] : []));
}

/** @param {Grade} grade */
export function showGrade({ correct, heading, feedback }) {
  if (correct === null) showVerdict("note", heading ?? "Handed in.", feedback);
  else showVerdict(correct ? "correct" : "wrong", heading ?? (correct ? "Correct." : "Not yet."), feedback);
}

/** Opens the first doubt on the board, if doubts are why the server refused. @param {RequestError} refusal */
export function showDoubts(refusal) {
  if (refusal.details.doubts && !part("doubts").hidden) part("doubts").click();
}

/** A verdict is on the drawing as it was. @param {Board} board */
export function forgetVerdictOnChange(board) {
  let seen = -1;
  board.addEventListener("graph", () => {
    const { loaded, history } = board.sketch;
    if (!loaded) return;
    if (seen >= 0 && seen !== history.active.length) showVerdict("");
    seen = history.active.length;
  });
}
