/** An exercise that is answered on a blank board, in a class or at home. */

import { part } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { showVerdict } from "./verdict.js";

/** @import { Board } from "../board/board.js" */

/**
 * A verdict is on the drawing as it was. A free drawing starts with a note pen, whose ink stays as it is drawn.
 * @param {Board} board
 */
export function enableDrawing(board) {
  let seen = -1;
  board.addEventListener("graph", () => {
    const { loaded, history } = board.sketch;
    if (!loaded) return;
    if (seen >= 0 && seen !== history.active.length) showVerdict("");
    seen = history.active.length;
  });
  if (!document.body.classList.contains("unread-exercise")) return;
  part("tool-blue-pen").click();
  toast(""); // The pen says that notes are never read, but the teacher reads these.
}
