/** Writing an exercise of the library: its graph on the board, and the rest in the panel. */

import { catalogue, KindFields } from "../exercises/fields.js";
import { showDoubts, showVerdict } from "../exercises/verdict.js";
import { byId, pageConfig, part } from "../lib/dom.js";
import { post, RequestError } from "../lib/http.js";
import { board } from "../pages/board.js";

const { spec, csrf } = pageConfig();
const { kinds } = catalogue();
const form = byId("exercise", HTMLFormElement);
const choice = byId("kind", HTMLSelectElement);
let isUnsaved = false;

/** @param {Record<string, any>} given */
function showFields(given) {
  const kind = kinds.find((each) => each.kind === choice.value) ?? kinds[0];
  const made = new KindFields(kind, board, given);
  part("about").textContent = kind.about;
  part("fields").replaceChildren(made.element);
  return made;
}

choice.append(...kinds.map(({ kind, title }) => new Option(title, kind)));
choice.value = spec?.kind ?? kinds[0].kind;
let fields = showFields(spec ?? {});
choice.addEventListener("change", () => (fields = showFields({})));
board.addEventListener("graph", () => fields.offerNodes());
form.addEventListener("input", () => {
  isUnsaved = true;
  showVerdict("");
});
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
addEventListener("pageshow", () => (form.ariaBusy = null));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  try {
    if (!(await board.sketch.flushed())) throw new RequestError("The latest strokes are not saved yet.");
    const data = new FormData(form);
    data.set("spec", JSON.stringify(fields.read()));
    data.set("next", event.submitter?.getAttribute("value") ?? "");
    const { next } = await post(form.action, csrf, data);
    isUnsaved = false;
    location.assign(next);
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    form.ariaBusy = null;
    showVerdict("wrong", "", error.message);
    showDoubts(error);
  }
});
