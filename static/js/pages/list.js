/** My boards. */

import { enableControls } from "../lib/controls.js";
import { deliverLeftovers } from "../live/sketch.js";

enableControls();
// A second tap, before the first one's page has come, would make a second copy or a second class.
for (const form of document.querySelectorAll(".entry-tools form")) {
  form.addEventListener("submit", () => setTimeout(() => form.toggleAttribute("inert", true)));
  addEventListener("pageshow", () => form.toggleAttribute("inert", false));
}
for (const picture of document.images) picture.addEventListener("error", () => picture.remove());
// A board that was drawn offline and then closed is not in the list until its strokes have arrived.
if ((await deliverLeftovers()) && !document.querySelector("dialog[open]")) location.reload();
