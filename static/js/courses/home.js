/** A student's list of homework. */

import { UnsentMarks } from "../exercises/unsent.js";
import { pageConfig } from "../lib/dom.js";
import { post } from "../lib/http.js";
import { forgetOnLeaving } from "../lib/private.js";
import { deliverLeftovers } from "../live/sketch.js";

/** @type {{csrf: string, works: [sketch: string, problem: number][]}} */
const { csrf, works } = pageConfig();

/** Sends the marks that an exercise's page could not, so that another device finds them. */
async function deliverMarks() {
  for (const [sketch, problem] of works) {
    const unsent = new UnsentMarks(sketch, sketch);
    const marks = unsent.read();
    if (!marks) continue;
    await post(`${location.pathname}${problem}/marks/`, csrf, { marks });
    if (String(unsent.read()) === String(marks)) unsent.keep(null);
  }
}

forgetOnLeaving();
deliverLeftovers();
deliverMarks().catch(() => {}); // They stay on this device for the next time.
