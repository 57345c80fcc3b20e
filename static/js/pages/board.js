/** Puts the board page together. A page that builds on it imports this. */

import { Board } from "../board/board.js";
import { exampleStrokes } from "../board/example.js";
import { enableExport } from "../board/export.js";
import { Fixer } from "../board/fixer.js";
import { doubtful, takesLabel } from "../board/graph.js";
import { Hints } from "../board/hints.js";
import { Matrix } from "../board/matrix.js";
import { enableNotes } from "../board/notes/tray.js";
import { enableOpening } from "../board/open.js";
import { enableOptions } from "../board/options.js";
import { extentOf, isBlank } from "../board/picture.js";
import { Player } from "../board/player.js";
import { enableSelecting } from "../board/selecting/bar.js";
import { ringsUnread } from "../board/selecting/ring.js";
import { enableRenaming, enableSharing } from "../board/sharing.js";
import { Tools } from "../board/tools.js";
import { Book } from "../book/book.js";
import { PageControls } from "../book/controls.js";
import { Leaves } from "../book/leaves.js";
import { rememberFinger } from "../ink/finger.js";
import { boxOf } from "../ink/geometry.js";
import { enableControls } from "../lib/controls.js";
import { byId, onClick, pageConfig, part, setEnabled, setPressed, setText } from "../lib/dom.js";
import { enableShortcuts } from "../lib/shortcuts.js";
import { toast } from "../lib/toast.js";
import { deliverLeftovers } from "../live/sketch.js";
import { showStatus } from "../live/status.js";

/**
 * @import { Edge } from "../board/graph.js"
 * @import { Target } from "../board/hit.js"
 */

const ZOOM_STEP = 1.25;

const config = pageConfig();
const leaves = new Leaves(config.socket);
export const board = new Board(config, byId("canvas", HTMLCanvasElement), leaves.shown);
export const book = new Book(board, leaves);
const { sketch, surface } = board;
const { readOnly } = board.config;
const hints = new Hints(board);
const fixer = new Fixer(board);
export const player = new Player(board, (edge, label) => (label ? editWeight(edge) : fix({ part: edge, text: false })));
const tools = new Tools(board, {
  tap,
  press: () => {
    part("welcome").hidden = true;
    part("title").blur(); // A touch on the canvas moves no focus by itself, and the title is saved on leaving it.
  },
  stroke: ({ points }) => {
    const box = boxOf(points);
    if (fixer.outlasts(box)) hints.say("entry", "The weight box is still open: write inside it, or close it.", box);
    hints.checkBorder(points);
    if (board.offline && ringsUnread(board.picture, points))
      toast("A node that was drawn offline needs the server before it can be dragged.");
  },
  picks: (target) => player.waitsForTap && player.takesTap(target.part),
  asks: () => (player.asking ? (points) => player.answer(points) : null),
});
enableNotes(board, tools);
enableSelecting(board, tools);
tools.addEventListener("choose", () => fixer.close());
onClick("my-turn", () => player.asking && !readOnly && tools.choose("pen"));
new Matrix(board, editWeight, () => player.matrixFrame);

/** @param {Target} target */
function fix(target) {
  if (readOnly) return;
  hints.hide(target.part.id);
  fixer.open(target);
}

/** @param {Edge} edge */
function editWeight(edge) {
  fix({ part: edge, text: takesLabel(board.graph, edge) });
}

/** @param {Target | undefined} target */
function tap(target) {
  if (!target) return fixer.close();
  if (player.takesTap(target.part)) fixer.close();
  else fix(target);
  return true;
}

function doubts() {
  const { nodes, edges, unread } = board.picture;
  return [...nodes, ...edges, ...unread].filter((each) => doubtful(board.graph, each) && !board.isWet(each));
}

function showState() {
  const count = doubts().length;
  part("doubts").hidden = readOnly || count === 0;
  setText(part("doubt-count"), `${count} to check`);
  part("welcome").hidden =
    readOnly ||
    book.pages.length > 1 ||
    !sketch.loaded ||
    !isBlank(board.picture) ||
    board.wet() !== null ||
    board.retyping !== null;
  setEnabled("undo", sketch.history.undo.length > 0);
  setEnabled("redo", sketch.history.redo.length > 0);
}

/** Shows the whole of a stored drawing when it arrives, and keeps showing it when the tablet is turned. */
function keepDrawingInView() {
  let arrived = false;
  let [width, height] = [surface.width, surface.height];
  board.addEventListener("graph", () => {
    const drawingNow = board.wet() || sketch.outbox.events.length || isBlank(board.picture);
    if (sketch.loaded && (!arrived || readOnly) && !drawingNow) board.keepInView();
    arrived = sketch.loaded;
  });
  surface.addEventListener("resize", () => {
    const extent = extentOf(board.picture);
    const box = extent && surface.boxOnScreen(extent);
    if (box && box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= height) board.keepInView();
    [width, height] = [surface.width, surface.height];
  });
}

/** A run belongs to its page, and is there again on turning back. On any other page a clicker's next press turns on. */
function keepRunsWithPages() {
  /** @type {Map<string, {panel: string, position: Player["position"]}>} */
  const runs = new Map();
  board.addEventListener("leave", () => {
    fixer.close();
    runs.set(book.page, { panel: board.options.panel, position: player.position });
    applyOptions({ panel: "matrix" });
  });
  board.addEventListener("page", () => {
    const { panel = "matrix", position = {} } = runs.get(book.page) ?? {};
    player.resume(position);
    applyOptions({ panel });
  });
  // A clicker's press, which comes as an untrusted click, is meant for the run, and is not to give the next page away.
  part("pager").addEventListener("click", (event) => !event.isTrusted && player.isAwaited && event.stopPropagation(), true);
}

let checked = -1;
onClick("doubts", () => {
  const all = doubts();
  const next = all[++checked % all.length];
  fix({ part: next, text: takesLabel(board.graph, next) });
});
onClick("example", () => {
  board.edit(exampleStrokes().map((points) => ({ type: "stroke", points, pointer: "mouse" })));
  board.fit();
});
onClick("undo", () => board.takeBack("undo"));
onClick("redo", () => board.takeBack("redo"));
onClick("zoom-in", () => surface.zoom(ZOOM_STEP));
onClick("zoom-out", () => surface.zoom(1 / ZOOM_STEP));
onClick("fit", () => board.fit());
onClick("show-ink", () => {
  board.showInk = !board.showInk;
  setPressed("show-ink", board.showInk);
  board.recompose();
});
addEventListener("keydown", ({ key }) => key === "Escape" && (fixer.close() || board.deselect()));
// A follower is shut out of each page that the teacher leaves, which is no problem.
if (!config.led) sketch.addEventListener("problem", (event) => toast(/** @type {CustomEvent} */ (event).detail));
board.addEventListener("picture", showState);
book.addEventListener("change", showState);

keepDrawingInView();
export const applyOptions = enableOptions(board);
if (book.config.url) {
  new PageControls(book);
  keepRunsWithPages();
}
enableOpening(board, book);
enableExport(board, book, player);
enableRenaming(board);
enableSharing(board);
enableControls();
rememberFinger();
enableShortcuts();
showStatus(leaves, part("status"), readOnly ? "View only" : undefined);
showState();
deliverLeftovers(board.config.socket);
