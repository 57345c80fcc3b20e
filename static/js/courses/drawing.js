/** Homework that is drawn. */

import { enableDrawing } from "../exercises/drawing.js";
import { board } from "../pages/board.js";
import { enableHandingIn } from "./handing-in.js";

enableHandingIn(async () => ((await board.sketch.flushed()) ? [] : null));
enableDrawing(board);
