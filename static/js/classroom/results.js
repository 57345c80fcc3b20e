/** The Results page. */

import { enableControls } from "../lib/controls.js";
import { toast } from "../lib/toast.js";
import { tell } from "./lesson.js";
import { enableTeacherBar } from "./teacher.js";

const seats = document.getElementById("seats");

seats?.toggleAttribute("open", location.hash === "#seats");
seats?.addEventListener("click", async ({ target }) => {
  const { action, student = "" } = target instanceof HTMLElement ? target.dataset : {};
  if (!action || !(await tell(action, new URLSearchParams({ student })).catch(toast))) return;
  history.replaceState(null, "", "#seats");
  location.reload();
});
enableControls();
enableTeacherBar();
