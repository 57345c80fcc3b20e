/** A study's set-up page. Its buttons lie outside its form, and must not drop what was typed there. */

import { byId, el } from "../../lib/dom.js";

const form = byId("study_form", HTMLFormElement);
// A form that came back with errors holds edits too.
let edited = document.querySelector(".errornote") !== null;

form.addEventListener("input", () => (edited = true));
form.addEventListener("submit", () => (edited = false));
addEventListener("beforeunload", (event) => edited && event.preventDefault());
document.getElementById("open-study")?.addEventListener("click", (event) => {
  if (!edited) return;
  event.preventDefault();
  form.append(el("input", { type: "hidden", name: "_open" }));
  form.requestSubmit();
});
