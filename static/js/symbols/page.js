/** Puts the Symbols page together. */

import { enableControls } from "../lib/controls.js";
import { byId, onClick, pageConfig, part, setEnabled } from "../lib/dom.js";
import { enableShortcuts } from "../lib/shortcuts.js";
import { toast } from "../lib/toast.js";
import { deliverLeftovers } from "../live/sketch.js";
import { showStatus } from "../live/status.js";
import { Desk } from "./desk.js";
import { followEdition } from "./edition.js";
import { showGallery } from "./gallery.js";
import { enableOpening } from "./placing.js";
import { showResults } from "./results.js";
import { enableTeaching } from "./teach.js";
import { enableTools } from "./tools.js";

const ZOOM_STEP = 1.25;

const desk = new Desk(pageConfig(), byId("canvas", HTMLCanvasElement));
const { sketch, surface } = desk;
const vocabulary = byId("vocabulary", HTMLSelectElement);
const here = vocabulary.value;
let arrived = false;
/** The last stroke when the user asked for the gallery, which stays until the ink changes. @type {string | undefined} */
let browsingSince;

const lastStroke = () => [...desk.ink.keys()].at(-1);

/** @param {boolean} wanted */
function browse(wanted) {
  browsingSince = wanted ? lastStroke() : undefined;
  show();
  part(wanted ? "back" : "browse").focus();
}

function show() {
  if (sketch.loaded && !arrived) {
    arrived = true;
    if (!desk.pen.wet) desk.fit();
    if (!sketch.outbox.events.length) desk.reread();
  }
  const empty = desk.ink.size === 0 && !desk.pen.wet;
  part("welcome").hidden = !empty || sketch.connection === "connecting";
  if (desk.pen.wet || browsingSince !== lastStroke()) browsingSince = undefined;
  const browsing = empty || browsingSince !== undefined;
  if (part("results").hidden !== browsing) part("panel").scrollTop = 0;
  part("gallery").hidden = !browsing;
  part("results").hidden = part("browse").hidden = browsing;
  part("back").hidden = empty;
  part("clear").hidden = desk.ink.size === 0;
  for (const id of ["open-teach", "tool-clear"]) setEnabled(id, desk.ink.size > 0);
  setEnabled("undo", sketch.history.undo.length > 0);
  setEnabled("redo", sketch.history.redo.length > 0);
  showResults(desk);
}

for (const id of ["clear", "tool-clear"]) onClick(id, () => desk.erase(desk.ink.keys()));
onClick("browse", () => browse(true));
onClick("back", () => browse(false));
onClick("undo", () => sketch.undo());
onClick("redo", () => sketch.redo());
onClick("zoom-in", () => surface.zoom(ZOOM_STEP));
onClick("zoom-out", () => surface.zoom(1 / ZOOM_STEP));
onClick("fit", () => desk.fit(true));
vocabulary.addEventListener("change", () => location.assign(vocabulary.value));
// Going back can bring this page back as it was left.
addEventListener("pageshow", () => (vocabulary.value = here));
part("search").addEventListener("input", () => showGallery(desk));
sketch.addEventListener("problem", (event) => toast(/** @type {CustomEvent} */ (event).detail));
surface.addEventListener("resize", () => desk.pen.wet || desk.fit());
desk.addEventListener("change", show);

if (desk.config.kind === "trained") followEdition(desk);
enableTools(desk);
enableTeaching(desk);
enableOpening(desk);
enableControls();
enableShortcuts();
showStatus(sketch, part("status"));
showGallery(desk);
desk.update();
deliverLeftovers(desk.config.socket);
