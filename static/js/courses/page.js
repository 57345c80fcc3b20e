/** A course's ordinary pages. */

import { enableControls } from "../lib/controls.js";
import { submit } from "../lib/http.js";
import { toast } from "../lib/toast.js";

/** What is still being saved, which a form waits for before it leaves the page. @type {Promise<unknown>} */
let saving = Promise.resolve();

/** Saves a form marked `data-saves` at each change, so that going on to something else loses nothing. */
function saveChanges(/** @type {HTMLFormElement} */ form) {
  form.addEventListener("change", () => {
    if (!form.checkValidity()) return;
    saving = saving.then(() => submit(form, null, { quietly: "1" })).catch(toast);
  });
}

/** A double tap sends a form once. */
function sendOnce(/** @type {HTMLFormElement} */ form) {
  let ready = false;
  form.addEventListener("submit", async (event) => {
    const { submitter } = event;
    if (ready || submitter?.getAttribute("formmethod") === "dialog") return;
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    await saving;
    // A form takes no second request while its first event is being handled.
    setTimeout(() => {
      ready = true;
      form.requestSubmit(submitter);
      ready = false;
    });
  });
  addEventListener("pageshow", () => (form.ariaBusy = null));
}

for (const form of document.forms) {
  if ("saves" in form.dataset) saveChanges(form);
  if (form.method === "post") sendOnce(form);
}

const zone = document.querySelector("[data-guesses-zone] [name=zone]");
if (zone instanceof HTMLSelectElement) {
  zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  zone.value ||= "UTC";
}
document.getElementById("print")?.addEventListener("click", () => print());
enableControls();
