/** The page of a study's links. */

import { enableControls } from "../../lib/controls.js";

enableControls();
