/** What the teacher can do to one student, from the class's bar or from the wall. */

import { ignoreSecondTaps } from "../ink/second-taps.js";
import { byId, onClick, part } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import "./forms.js";
import { lesson, tell } from "./lesson.js";

let chosen = "";
/** What must be done before the page is loaded again. */
let settle = async () => {};

/** @param {number | string} id @param {string} nickname */
export function manage(id, nickname) {
  chosen = String(id);
  part("student-name").textContent = nickname;
  byId("removal", HTMLDetailsElement).open = false;
  byId("student", HTMLDialogElement).showModal();
}

/** The wall shows the outcome by itself. @param {string} action @param {Record<string, string>} fields */
async function act(action, fields) {
  byId("student", HTMLDialogElement).close();
  await settle();
  if ((await tell(action, new URLSearchParams(fields)).catch(toast)) && lesson.role !== "wall") location.reload();
}

export function enableTeacherBar(beforeActing = settle) {
  settle = beforeActing;
  if (!document.getElementById("student")) return; // The class is closed.
  ignoreSecondTaps(part("student"));
  onClick("project-unnamed", () => act("project", { student: chosen }));
  onClick("project-named", () => act("project", { student: chosen, named: "1" }));
  onClick("remove", () => act("remove", { student: chosen }));
  document.getElementById("stop-projecting")?.addEventListener("click", () => act("project", {}));
  const button = document.getElementById("manage");
  if (button) ignoreSecondTaps(button);
  button?.addEventListener("click", () => manage(button.dataset.student ?? "", button.dataset.nickname ?? ""));
}
