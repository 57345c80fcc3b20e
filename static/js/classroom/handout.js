/** The teacher's Hand out dialog. */

import { catalogue, KindFields } from "../exercises/fields.js";
import { showDoubts } from "../exercises/verdict.js";
import { button, byId, el, onClick, part } from "../lib/dom.js";
import { RequestError } from "../lib/http.js";
import { toast } from "../lib/toast.js";
import { lesson, tell } from "./lesson.js";

/**
 * @import { Board } from "../board/board.js"
 * @import { Player } from "../board/player.js"
 * @import { Kind } from "../exercises/fields.js"
 */

/** @param {RequestError} refusal */
function putDoubts(refusal) {
  byId("handout", HTMLDialogElement).close();
  toast(refusal);
  showDoubts(refusal);
}

/** @param {Board} board @param {Player} player @param {() => Promise<void>} reportRun tells the server the step */
export function enableHandouts(board, player, reportRun) {
  /** @param {object | null} exercise */
  async function handOut(exercise) {
    part("handout").inert = true;
    try {
      if (!(await board.sketch.flushed())) throw new RequestError("The latest changes are not saved yet.");
      await reportRun();
      await tell("hand-out", { exercise, page: board.config.id });
      location.assign(lesson.urls.wall);
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      if (error.details.doubts) putDoubts(error);
      else part("handout-error").textContent = error.message;
    } finally {
      part("handout").inert = false;
    }
  }

  /** @param {Kind} kind @param {Kind[]} kinds */
  function offer(kind, kinds) {
    const { source, target, word, step } = player.position;
    const labelOf = (/** @type {string | undefined} */ id) => board.graph.labels.get(id ?? "");
    const given = { source: labelOf(source), target: labelOf(target), word, algorithm: player.run?.algorithm };
    // A prediction is about the step on show, and has no fields of its own.
    const fields = new KindFields(kind.follows ? { ...kind, fields: [] } : kind, board, given);
    const position = kind.follows ? { source: given.source, step } : {};
    const about = el("span", { class: "caption" }, kind.about);
    const choice = button({}, () => handOut({ ...fields.read(), ...position }), el("b", {}, kind.title), about);
    const element = el("div", { class: "kind" }, choice, fields.element);
    if (kind.follows && (kind.follows !== given.algorithm || board.part.length)) {
      choice.disabled = true;
      about.textContent = "First run it on the whole page, up to the step to ask about.";
      element.hidden = kinds.some(({ follows }) => follows !== kind.follows && follows === given.algorithm);
    }
    return element;
  }

  onClick("open-handout", () => {
    const { kinds } = catalogue();
    part("kinds").replaceChildren(...kinds.map((kind) => offer(kind, kinds)));
    part("handout-error").textContent = "";
  });
  onClick("hand-graph", () => handOut(null));
}
