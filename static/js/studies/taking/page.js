/** A study's pages before and after its stages. */

import { enableControls } from "../../lib/controls.js";
import { forgetOnLeaving } from "../../lib/private.js";
import { deliverLeftovers } from "../../live/sketch.js";
import { deliverLeftoverSteps } from "./courier.js";
import { checkDevice } from "./device.js";
import { Shelf } from "./shelf.js";

forgetOnLeaving();
enableControls();
if (document.getElementById("check")) checkDevice();

// They have finished or withdrawn, so this browser need keep nothing of theirs.
const over = document.getElementById("over")?.dataset.address;
if (over) new Shelf(over).clear();
// After a withdrawal the server answers "deleted", which also wipes any unsent ink from this browser.
deliverLeftovers().then(deliverLeftoverSteps);
