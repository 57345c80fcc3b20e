/** A student's Leave button. */

import { byId, onClick } from "../lib/dom.js";
import { forgetOnLeaving } from "../lib/private.js";
import { toast } from "../lib/toast.js";
import { deliverLeftovers } from "../live/sketch.js";
import "./forms.js";

/** @import { Sketch } from "../live/sketch.js" */

/** Their boards go with their seat, so whatever this browser still holds for them is sent first. @param {Sketch} sketch */
export function enableLeaving(sketch) {
  const form = byId("leave", HTMLFormElement);
  onClick("leave-now", async () => {
    const saved = await sketch.flushed();
    if (saved) await deliverLeftovers();
    if (saved && sketch.connection === "online") return form.requestSubmit();
    byId("seat", HTMLDialogElement).close();
    toast("Your work is not all saved yet. Leave when the connection is back.");
  });
  forgetOnLeaving();
}
