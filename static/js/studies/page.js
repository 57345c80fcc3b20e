/** A study's pages without a canvas. */

import { enableControls } from "../lib/controls.js";
import { forgetOnLeaving } from "../lib/private.js";
import { deliverLeftovers } from "../live/sketch.js";

forgetOnLeaving();
enableControls();
// After a withdrawal the server answers "deleted", which also wipes any unsent ink from this browser.
deliverLeftovers();
