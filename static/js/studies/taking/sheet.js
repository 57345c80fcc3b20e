/** A stage's opening page: its text, and a questionnaire's items. */

import { byId } from "../../lib/dom.js";

/** @import { Log } from "./log.js" */

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

/** A slider has no answer until it is touched, so that its resting place is nobody's opinion. @param {Field} field */
const isAnswered = (field) =>
  field.type === "radio" ? /** @type {HTMLInputElement} */ (field).checked : !field.classList.contains("untouched");

/** @param {Field} slider */
function touch(slider) {
  slider.classList.remove("untouched");
  slider.setCustomValidity("");
  slider.parentElement?.querySelector("output")?.replaceChildren(slider.value);
}

/** Brings the form on the page to life. @param {Log} log @param {() => void} leave with the answers in the log */
export function openSheet(log, leave) {
  const form = byId("sheet", HTMLFormElement);
  const fields = /** @type {Field[]} */ ([...form.querySelectorAll("[name]")]);
  const read = () => {
    log.answers = Object.fromEntries(fields.filter(isAnswered).map(({ name, value }) => [name, value]));
    log.save();
  };

  for (const field of fields) {
    const kept = Object.hasOwn(log.answers, field.name) ? log.answers[field.name] : undefined;
    if (field.type === "radio") Object.assign(field, { checked: kept === field.value });
    else if (kept !== undefined) field.value = kept;
    if (field.type === "range") {
      if (kept !== undefined) touch(field);
      else if (field.dataset.required) field.setCustomValidity("Please choose a point on this scale.");
      // A tap on the very point where it rests changes nothing, and is an answer all the same.
      field.addEventListener("click", () => field.dispatchEvent(new Event("input")));
      field.addEventListener("input", () => touch(field));
    }
    if (field.required && field instanceof HTMLTextAreaElement) {
      const check = () => field.setCustomValidity(field.value.trim() ? "" : "Please answer this question.");
      field.addEventListener("input", check);
    }
    field.addEventListener("input", read);
    field.addEventListener("change", () => log.note("answer", field.name));
  }
  for (const button of form.querySelectorAll("button.unanswer")) {
    button.addEventListener("click", () => {
      for (const radio of button.closest("fieldset")?.querySelectorAll("input") ?? []) radio.checked = false;
      read();
    });
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    read();
    leave();
  });
}
