/** Hand in: the student first sees what was read, and then confirms it. */

import { showDoubts, showGrade, showVerdict } from "../exercises/verdict.js";
import { byId, doubleTapOver, onClick, pageConfig, part, setEnabled } from "../lib/dom.js";
import { post, RequestError } from "../lib/http.js";
import { forgetOnLeaving } from "../lib/private.js";

/**
 * @import { Grade } from "../exercises/verdict.js"
 * @typedef {{summary: string, closed: boolean, grade: Grade | null, state?: string, solution?: boolean}} Standing
 */

const { csrf, homework } = pageConfig();
/** @type {Standing} */
let standing = homework.standing;

/** @param {string} action under this page's address @param {object} data */
export const tell = (action, data) => post(`${location.pathname}${action}/`, csrf, data);

function showStanding() {
  const { summary, closed, grade, state = "" } = standing;
  const isDone = closed || Boolean(grade && grade.correct !== false && !grade.changed);
  part("summary").textContent = summary;
  part("hand-in").hidden = closed;
  part("hand-in").classList.toggle("primary", !isDone || homework.preview);
  document.getElementById("onward")?.classList.toggle("primary", isDone);
  document.querySelector(".steps [aria-current]")?.setAttribute("data-state", state);
  if (grade) showGrade(grade);
}

/** @param {Partial<Standing>} news */
function handedIn(news) {
  standing = { ...standing, ...news };
  showStanding();
  if (standing.closed || (standing.solution && !homework.standing.solution)) location.reload();
}

/** Shows a refusal in the panel. @param {() => Promise<void>} action */
async function attempt(action) {
  setEnabled("hand-in", false);
  try {
    await action();
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    showVerdict("note", "Not handed in.", error.message);
    showDoubts(error);
  } finally {
    setEnabled("hand-in", true);
  }
}

/** The dialog stays a moment, or the second half of a double tap would change the answer under it. @param {object} offer */
async function confirm(offer) {
  const shield = doubleTapOver();
  setEnabled("confirmed", false);
  try {
    return await tell("hand-in", offer);
  } finally {
    await shield;
    byId("confirm", HTMLDialogElement).close();
    setEnabled("confirmed", true);
  }
}

/** @param {() => Promise<string[] | null>} prepare gives the marks once the server has the work, or null if it has not */
export function enableHandingIn(prepare) {
  let offer = {};
  onClick("hand-in", () =>
    attempt(async () => {
      const marks = await prepare();
      if (!marks) throw new RequestError("Your latest strokes are not saved yet. Try again when they are.");
      const reply = await tell("hand-in", { marks });
      if (reply.closed) return handedIn(reply);
      const { picture, answer, seq } = reply;
      offer = { marks, seq, confirmed: true };
      part("read-picture").hidden = !picture;
      if (picture) byId("read-picture", HTMLImageElement).src = picture;
      part("read-answer").textContent = answer.replaceAll("; ", "\n");
      byId("confirm", HTMLDialogElement).showModal();
    }),
  );
  onClick("confirmed", () => attempt(async () => handedIn(await confirm(offer))));
  showStanding();
  document.querySelector(".steps [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  forgetOnLeaving();
}
