/** Behaviour that any page's markup can ask for: `data-opens="dialog id"` and `data-copies="input id"`. */

import { byId } from "./dom.js";

const COPIED_MS = 2000;

/** @param {HTMLInputElement} field @param {HTMLElement} trigger */
async function copy(field, trigger) {
  field.select();
  // Plain-HTTP pages have no navigator.clipboard.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  trigger.textContent = "Copied";
  setTimeout(() => (trigger.textContent = "Copy"), COPIED_MS);
}

/** @param {ParentNode} [within] */
export function enableControls(within = document) {
  for (const trigger of within.querySelectorAll("button")) {
    const { opens, copies } = trigger.dataset;
    if (opens) trigger.addEventListener("click", () => byId(opens, HTMLDialogElement).showModal());
    if (copies) trigger.addEventListener("click", () => copy(byId(copies, HTMLInputElement), trigger));
  }
  for (const dialog of within.querySelectorAll("dialog")) {
    // A dialog's content fills it, so only a press on the backdrop has the dialog itself as its target.
    dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
  }
}
