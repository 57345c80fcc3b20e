/** The pages that list and change an owner's vocabularies. */

import { enableControls } from "../lib/controls.js";

enableControls();
