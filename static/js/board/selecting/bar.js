/** The lasso's button, and the bar of what can be done with a selection. */

import { onClick, part } from "../../lib/dom.js";
import { toast } from "../../lib/toast.js";
import { erasure } from "../erasing.js";
import { clipOf, paste } from "./copying.js";
import { lasso } from "./lasso.js";

/**
 * @import { Board } from "../board.js"
 * @import { Tools } from "../tools.js"
 * @import { Clip } from "./copying.js"
 */

/** The server's limits for a placed graph. */
const [MOST_NODES, MOST_EDGES] = [200, 1000];
const NEEDS_SERVER = "Copying a graph needs the server. Try again when the connection is back.";

/** @param {Board} board @param {Tools} tools */
export function enableSelecting(board, tools) {
  /** @type {Clip | undefined} */
  let clipboard;

  function show() {
    const { selection } = board.picture;
    const pastes = Boolean(clipboard) && tools.chosen === "lasso";
    part("selected").hidden = board.config.readOnly || !(selection || pastes);
    part("selected-actions").hidden = !selection;
    part("draggable").hidden = !selection || !(selection.nodes.length + selection.strokes.length + selection.notes.length);
    part("paste").hidden = !pastes;
  }

  async function copy() {
    // A graph that has just been pasted is in the selection only once the server has placed it.
    const isPlacing = board.sketch.outbox.events.some(({ type }) => type === "place");
    const needsServer = isPlacing || Boolean(board.picture.selection?.nodes.length);
    if (needsServer && (board.offline || !(await board.sketch.flushed()))) return void toast(NEEDS_SERVER);
    const clip = board.picture.selection && clipOf(board, board.picture.selection);
    if (!clip || !(clip.nodes.length + clip.notes.length)) return void toast("An edge is copied with its two nodes.");
    if (clip.nodes.length <= MOST_NODES && clip.edges.length <= MOST_EDGES) return clip;
    toast(`At most ${MOST_NODES} nodes and ${MOST_EDGES} edges can be copied at once.`);
  }

  tools.add("lasso", lasso(board, tools));
  tools.addEventListener("choose", show);
  board.addEventListener("picture", show);
  onClick("duplicate-selected", () => copy().then((clip) => clip && paste(board, clip)));
  onClick("copy-selected", async () => {
    const clip = await copy();
    if (!clip) return;
    clipboard = clip;
    board.select([]);
    tools.choose("lasso");
  });
  onClick("paste", () => {
    const { surface } = board;
    if (clipboard?.nodes.length && board.offline) toast(NEEDS_SERVER);
    else if (clipboard) paste(board, clipboard, surface.toPlane([surface.width / 2, surface.height / 2]));
  });
  onClick("delete-selected", () => {
    const { nodes = [], edges = [], strokes = [], notes = [] } = board.picture.selection ?? {};
    board.edit(erasure(board.picture, new Set([...nodes, ...edges, ...strokes, ...notes])));
  });
}
