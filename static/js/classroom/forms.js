/** A teacher's forms. Left to the browser, one that fails would put an error page in the place of the class. */

import { RequestError, submit } from "../lib/http.js";
import { toast } from "../lib/toast.js";

for (const form of document.forms) {
  if (form.method !== "post") continue;
  form.addEventListener("submit", async (event) => {
    const { submitter } = event;
    if (submitter?.getAttribute("formmethod") === "dialog") return;
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      location.assign(await submit(form, submitter));
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      for (const dialog of document.querySelectorAll("dialog")) dialog.close(); // They would dim the message.
      toast(error);
      form.ariaBusy = null;
    }
  });
}
