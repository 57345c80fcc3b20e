/** Each of the queues. Keys count only while a sketch is on show, so nothing is ever judged unseen. */

import { DOUBLE_TAP_MS, byId, onClick, pageConfig, part, setEnabled } from "../lib/dom.js";
import { get, post, RequestError } from "../lib/http.js";
import { enableShortcuts } from "../lib/shortcuts.js";
import { showFragment } from "./fragment.js";

const config = pageConfig();
const card = part("card");
const form = part("relabel");
const field = byId("label", HTMLInputElement);
const verdicts = document.querySelectorAll("#accept, #reject, #type, #skip");

/** @type {number | null} */
let current = null;
/** @type {number[]} */
let skipped = [];
/** What undo goes back through: a change's id, or the sketch that was skipped. @type {{change?: number, drawing?: number}[]} */
const done = [];
let busy = false;
let lastTap = -Infinity;

/** @param {string} text @param {boolean} [bad] */
function note(text, bad = false) {
  part("note").textContent = text;
  part("note").classList.toggle("differs", bad);
}

/** Shows this sketch if it is still waiting, or else the first in the queue. @param {number | null} [wanted] */
async function show(wanted) {
  current = null;
  closeField();
  const response = await get(config.urls.next, { drawing: String(wanted ?? ""), skipped: skipped.join() });
  const next = await response.json().catch(() => {
    throw new RequestError("You are signed out. Reload the page.");
  });
  current = next.drawing;
  showFragment(card, next.card);
}

/** @param {() => Promise<void>} action */
async function act(action) {
  if (busy) return;
  busy = true;
  card.setAttribute("aria-busy", "true");
  try {
    await action().catch((error) => {
      if (!(error instanceof RequestError && error.details.stale)) throw error;
      note(error.message, true);
      return show();
    });
  } catch (error) {
    note(error instanceof RequestError ? error.message : "That was not saved. Reload the page.", true);
    if (current === null) card.textContent = "Reload the page to go on.";
  }
  busy = false;
  card.setAttribute("aria-busy", "false");
  for (const each of verdicts) each.toggleAttribute("disabled", current === null);
  setEnabled("undo", done.length > 0);
}

/** @param {string} verdict @param {string} [label] */
function decide(verdict, label = "") {
  return act(async () => {
    const data = new URLSearchParams({ drawing: String(current), verdict, label });
    const { change, message } = await post(config.urls.decide, config.csrf, data);
    done.push({ change });
    note(message);
    await show();
  });
}

async function skip() {
  if (current === null) return;
  done.push({ drawing: current });
  skipped = [...skipped, current].slice(-config.maxSkipped);
  note("Skipped.");
  await show();
}

async function undo() {
  const last = done.pop();
  if (!last) return;
  if (last.change === undefined) {
    skipped = skipped.filter((id) => id !== last.drawing);
    note("");
    return show(last.drawing);
  }
  const data = new URLSearchParams({ change: String(last.change) });
  const { drawing, message } = await post(config.urls.undo, config.csrf, data).catch((error) => {
    if (!error.details?.stale) done.push(last);
    throw error;
  });
  note(message);
  await show(drawing);
}

function closeField() {
  field.value = "";
  field.blur();
  form.hidden = true;
}

document.getElementById("accept")?.addEventListener("click", () => decide("accept", field.value));
onClick("reject", () => decide("reject"));
onClick("skip", () => act(skip));
onClick("undo", () => act(undo));
onClick("type", () => {
  form.hidden = false;
  field.focus();
});
onClick("card", ({ target }) => {
  const label = target instanceof Element ? target.closest("button")?.dataset.label : undefined;
  if (label !== undefined) decide("relabel", label);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  decide("relabel", field.value);
});
field.addEventListener("keydown", (event) => event.key === "Escape" && closeField());
// The second half of a double click would judge the next sketch. Keys make clicks too, whose `detail` is 0.
addEventListener(
  "click",
  (event) => {
    const judges = event.target instanceof Element && event.target.closest("#accept, #reject, #skip, [data-label]");
    if (!judges || !event.detail) return;
    if (event.detail > 1 || event.timeStamp - lastTap < DOUBLE_TAP_MS) event.stopPropagation();
    lastTap = event.timeStamp;
  },
  true,
);
// A key that is held down would judge sketches faster than anyone sees them.
addEventListener(
  "keydown",
  (event) => event.repeat && event.key.length === 1 && form.hidden && event.preventDefault(),
  true,
);
enableShortcuts();
act(show);
