/** The page on which a reviewer corrects a graph: the board and its card, with a lasso in place of the pen. */

import { Board } from "../board/board.js";
import { Fixer, ROLES } from "../board/fixer.js";
import { doubtful, edgeName, labelOf, takesLabel } from "../board/graph.js";
import { targetAt } from "../board/hit.js";
import { button, byId, counted, el, onClick, pageConfig, part, setEnabled, setPressed } from "../lib/dom.js";
import { enableShortcuts } from "../lib/shortcuts.js";
import { toast } from "../lib/toast.js";
import { showStatus } from "../live/status.js";
import { Lasso } from "./lasso.js";

/**
 * @import { Part } from "../board/graph.js"
 * @import { Target } from "../board/hit.js"
 */

const config = pageConfig();
const board = new Board(config, byId("canvas", HTMLCanvasElement));
const { sketch, surface } = board;
const fixer = new Fixer(board);
const drawn = new Set(config.strokes);
const lasso = new Lasso(
  surface,
  () => new Map([...board.picture.ink].map(([id, { points }]) => [id, points])),
  (point, reach) => fix(targetAt(board, point, reach)),
);

/** @param {Target | undefined} target */
function fix(target) {
  lasso.pick([]);
  if (target) fixer.open(target);
}

/** @param {Part} item */
function titleOf(item) {
  if (item.kind === "unread") return "Unread ink";
  if (item.kind === "node") return item.automatic ? `${item.label} (unnamed)` : item.label;
  return `${edgeName(board.graph, item)}${labelOf(item) && `: ${labelOf(item)}`}`;
}

function showReading() {
  const { nodes, edges, unread } = board.picture;
  part("summary").textContent = `Read as ${counted(nodes.length, "node")} and ${counted(edges.length, "edge")}`;
  const rows = [...unread.filter(({ note }) => !note), ...nodes, ...edges].map((item) => {
    const open = () => fix({ part: item, text: takesLabel(board.graph, item) });
    return el("li", {}, button(doubtful(board.graph, item) ? { class: "doubts" } : {}, open, titleOf(item)));
  });
  part("parts").replaceChildren(...rows);
  setEnabled(
    "undo",
    sketch.history.undo.some((id) => !drawn.has(id)),
  );
  setEnabled("redo", sketch.history.redo.length > 0);
}

/** @param {string} role */
function regroup(role) {
  board.edit([{ type: "role", strokes: lasso.picked, role }]);
  lasso.pick([]);
}

let arrived = false;
board.addEventListener("graph", () => {
  if (!arrived) board.fit();
  arrived = sketch.loaded;
  showReading();
});
lasso.addEventListener("change", () => {
  fixer.close();
  part("regroup").hidden = !lasso.picked.length;
  part("picked-count").textContent = `This ink (${counted(lasso.picked.length, "stroke")}) is really:`;
});
part("roles").replaceChildren(...Object.entries(ROLES).map(([role, title]) => button({}, () => regroup(role), title)));
byId("marking", HTMLFormElement).addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!sketch.loaded) return; // it would be marked unseen
  if (await sketch.flushed()) byId("marking", HTMLFormElement).submit();
  else toast("Your corrections are kept on this device. Mark the graph once they are saved.");
});
onClick("undo", () => sketch.undo());
onClick("redo", () => sketch.redo());
onClick("show-ink", () => {
  board.showInk = !board.showInk;
  setPressed("show-ink", board.showInk);
  board.recompose();
});
onClick("entry-method", () => {
  board.options.weightInput = board.options.weightInput === "keypad" ? "handwriting" : "keypad";
  board.dispatchEvent(new Event("options"));
});
onClick("fit", () => board.fit());
addEventListener("keydown", ({ key }) => key === "Escape" && lasso.pick([]));
surface.addEventListener("resize", () => board.keepInView());
sketch.addEventListener("problem", (event) => toast(/** @type {CustomEvent} */ (event).detail));
// A participant who withdraws leaves the screen too.
sketch.addEventListener("change", () => sketch.connection === "deleted" && location.replace(config.urls.removed));
enableShortcuts();
showStatus(sketch, part("status"));
