/** The teacher's Hand out dialog. */

import { byId, onClick, part, setEnabled } from "../lib/dom.js";
import { RequestError } from "../lib/http.js";
import { toast } from "../lib/toast.js";
import { lesson, tell } from "./lesson.js";

/**
 * @import { Board } from "../board/board.js"
 * @import { Player } from "../board/player.js"
 */

const NO_NEXT = "First run Dijkstra or Kruskal up to the step to ask about.";
/** @type {Record<string, string | undefined>} */
const NEXT = {
  dijkstra: "Which node Dijkstra settles after the step on show.",
  kruskal: "Which edge Kruskal takes after the step on show.",
};

/** @param {RequestError} refusal */
function putDoubts(refusal) {
  byId("handout", HTMLDialogElement).close();
  toast(refusal);
  if (!part("doubts").hidden) part("doubts").click();
}

/** @param {Board} board @param {Player} player @param {() => Promise<void>} reportRun tells the server the step */
export function enableHandouts(board, player, reportRun) {
  const [source, target] = [byId("path-source", HTMLSelectElement), byId("path-target", HTMLSelectElement)];
  const labelOf = (/** @type {string | undefined} */ id) => board.graph.labels.get(id ?? "");

  /** @param {object | null} exercise */
  async function handOut(exercise) {
    part("handout").inert = true;
    try {
      if (!(await board.sketch.flushed())) throw new RequestError("The latest changes are not saved yet.");
      await reportRun();
      await tell("hand-out", { exercise, draft: lesson.role === "prepare" });
      location.assign(lesson.urls.wall);
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      if (error.details.doubts) putDoubts(error);
      else part("handout-error").textContent = error.message;
    } finally {
      part("handout").inert = false;
    }
  }

  onClick("open-handout", () => {
    const labels = [...board.graph.labels.values()];
    for (const select of [source, target]) select.replaceChildren(...labels.map((label) => new Option(label, label)));
    source.value = labelOf(player.position.source) ?? labels[0];
    target.value = labelOf(player.position.target) ?? labels[labels.length - 1];
    part("handout-error").textContent = "";
    const next = NEXT[player.run?.algorithm ?? ""];
    part("next-about").textContent = next ?? NO_NEXT;
    setEnabled("hand-next", next !== undefined);
  });
  onClick("hand-graph", () => handOut(null));
  onClick("hand-matrix", () => handOut({ kind: "matrix" }));
  onClick("hand-tree", () => handOut({ kind: "tree" }));
  onClick("hand-path", () => handOut({ kind: "path", source: source.value, target: target.value }));
  onClick("hand-next", () => {
    const { source, step } = player.position;
    handOut(source ? { kind: "next-node", source: labelOf(source), step } : { kind: "next-edge", step });
  });
}
