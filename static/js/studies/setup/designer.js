/** The forms of a block and a condition: fields that apply only sometimes, and the list of questions. */

import { byId } from "../../lib/dom.js";

const form = byId("part", HTMLFormElement);
const list = document.getElementById("questions");
// A form that came back with errors holds edits too.
let edited = document.querySelector(".errorlist") !== null;

/** Shows `data-if="id"` while that box is ticked and `data-unless` while it is not, and the fields of each question's kind. */
function showWhatApplies() {
  for (const part of form.querySelectorAll("[data-if], [data-unless]")) {
    const { if: on, unless: off } = /** @type {HTMLElement} */ (part).dataset;
    const box = /** @type {HTMLInputElement | null} */ (document.getElementById(on ?? off ?? ""));
    if (box?.type === "checkbox") part.toggleAttribute("hidden", box.checked === !on);
  }
  for (const field of form.querySelectorAll("[data-kinds]:not([data-kinds=''])")) {
    const kind = field.closest(".question")?.querySelector("select")?.value ?? "";
    field.closest(".field")?.toggleAttribute("hidden", !field.getAttribute("data-kinds")?.split(" ").includes(kind));
  }
}

/** The server takes the questions in the order of their numbers. @param {HTMLElement} questions */
function renumber(questions) {
  [...questions.children].forEach((question, index) => {
    for (const attribute of ["name", "id", "for"]) {
      for (const each of question.querySelectorAll(`[${attribute}]`)) {
        each.setAttribute(attribute, each.getAttribute(attribute)?.replace(/items-\w+-/, `items-${index}-`) ?? "");
      }
    }
  });
  byId("id_items-TOTAL_FORMS", HTMLInputElement).value = String(questions.children.length);
  showWhatApplies();
}

/** @param {HTMLElement} questions @param {string} kind */
function addQuestion(questions, kind) {
  questions.append(byId("new-question", HTMLTemplateElement).content.cloneNode(true));
  const added = questions.lastElementChild;
  Object.assign(added?.querySelector("select") ?? {}, { value: kind });
  added?.querySelector("input")?.focus();
}

form.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  const { adds, does } = button?.dataset ?? {};
  if (!list || !(adds || does)) return;
  const question = button?.closest(".question");
  if (adds) addQuestion(list, adds);
  else if (question && does === "up") question.previousElementSibling?.before(question);
  else if (question && does === "down") question.nextElementSibling?.after(question);
  else question?.remove();
  edited = true;
  renumber(list);
  if (does) button?.focus();
});
form.addEventListener("input", () => {
  edited = true;
  showWhatApplies();
});
addEventListener("submit", () => (edited = false));
addEventListener("beforeunload", (event) => edited && event.preventDefault());
showWhatApplies();
