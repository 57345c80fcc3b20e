/** A student's list of homework. */

import { forgetOnLeaving } from "../lib/private.js";
import { deliverLeftovers } from "../live/sketch.js";

forgetOnLeaving();
deliverLeftovers();
