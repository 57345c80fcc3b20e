/** My boards. */

import { enableControls } from "../lib/controls.js";
import { deliverLeftovers } from "../live/sketch.js";

enableControls();
// A board that was drawn offline and then closed is not in the list until its strokes have arrived.
if ((await deliverLeftovers()) && !document.querySelector("dialog[open]")) location.reload();
