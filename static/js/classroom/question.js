/** The projector's page for a question that has no graph to show. */

import { keepUp } from "./lesson.js";
import { showWhole } from "./whole.js";

keepUp();
showWhole(".given table");
