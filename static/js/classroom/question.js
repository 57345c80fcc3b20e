/** The projector's page for a question that has no graph to show. */

import { keepUp } from "./lesson.js";
import { showWhole } from "./whole.js";

keepUp();
const given = document.querySelector(".given");
if (given instanceof HTMLElement) showWhole(given);
