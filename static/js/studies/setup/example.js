/** The pad on which a researcher draws a prompt's example. */

import { Pad } from "../../ink/pad.js";
import { byId, onClick } from "../../lib/dom.js";

const field = byId("example", HTMLInputElement);
const pad = new Pad(byId("example-pad", HTMLCanvasElement));
pad.strokes = JSON.parse(field.value || "null") ?? [];

pad.addEventListener("stroke", () => {
  field.value = JSON.stringify(pad.strokes.map((stroke) => stroke.map(([x, y]) => [x, y])));
});
onClick("example-clear", () => {
  pad.clear();
  field.value = "";
});
