/** The user's options and the panel's tabs. A change applies at once, and the server remembers it. */

import { byId, onClick, part } from "../lib/dom.js";
import { post } from "../lib/http.js";
import { toast } from "../lib/toast.js";
import { kindEvent } from "./board.js";
import { enableFolding } from "./folding.js";
import { enableTabs } from "./tabs.js";

/** @import { Board, Options } from "./board.js" */

/** The type that this board is forced to have. @param {Board} board */
function graphTypeOf({ sketch }) {
  const kind = sketch.history.active.findLast(({ type }) => type === "kind");
  if (typeof kind?.directed !== "boolean") return "auto";
  return `${kind.weighted ? "" : "un"}weighted-${kind.directed ? "" : "un"}directed`;
}

/** @param {boolean} wanted */
function setFullScreen(wanted) {
  if (!document.fullscreenEnabled || wanted === Boolean(document.fullscreenElement)) return;
  (wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(toast);
}

/** @param {Board} board @returns {(changes: Partial<Options>) => void} changes options for this visit only */
export function enableOptions(board) {
  const form = byId("options-form", HTMLFormElement);
  const { urls, csrf } = board.config;
  /** Requests go one after the other, so that the last choice is the one remembered. @type {Promise<any>} */
  let saving = Promise.resolve();
  const save = (/** @type {object} */ data) =>
    (saving = saving.then(() => post(urls.options, csrf, data)).catch(toast));
  const showTabs = enableTabs(board, (panel) => change({ panel, folded: false }));
  enableFolding(board, (folded) => change({ folded }));

  function show() {
    for (const [name, value] of Object.entries({ ...board.options, graphType: graphTypeOf(board) })) {
      const field = form.elements.namedItem(name);
      if (field) Object.assign(field, typeof value === "boolean" ? { checked: value } : { value });
    }
    showTabs();
  }

  /** @param {Partial<Options>} changes */
  function apply(changes) {
    const { fullScreen } = changes;
    Object.assign(board.options, changes);
    if (fullScreen !== undefined) setFullScreen(fullScreen);
    show();
    board.recompose();
    board.dispatchEvent(new Event("options"));
  }

  /** @param {Partial<Options>} changes */
  function change(changes) {
    apply(changes);
    save(changes);
  }

  /** The type belongs to this board, and is not remembered for others. @param {string} graphType */
  function retype(graphType) {
    if (graphType !== graphTypeOf(board) && !board.config.readOnly) board.edit([kindEvent(graphType)]);
  }

  form.addEventListener("change", ({ target }) => {
    const { name, type, checked, value } = /** @type {HTMLInputElement} */ (target);
    if (name === "graphType") retype(value);
    else change({ [name]: type === "checkbox" ? checked : value });
  });
  onClick("options-reset", async () => {
    retype("auto");
    apply((await save({ reset: true })) ?? {});
  });
  onClick("open-options", show);
  onClick("entry-method", () =>
    change({ weightInput: board.options.weightInput === "keypad" ? "handwriting" : "keypad" }),
  );

  part("full-screen-option").hidden = !document.fullscreenEnabled;
  // A page may go full screen only in answer to the user, so a remembered choice waits for the first press.
  addEventListener("pointerup", () => setFullScreen(board.options.fullScreen), { once: true });
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement && board.options.fullScreen) change({ fullScreen: false });
  });
  show();
  return apply;
}
