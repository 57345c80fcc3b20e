/** Homework that is drawn. */

import { forgetVerdictOnChange } from "../exercises/verdict.js";
import { board } from "../pages/board.js";
import { enableHandingIn } from "./handing-in.js";

enableHandingIn(async () => ((await board.sketch.flushed()) ? [] : null));
forgetVerdictOnChange(board);
