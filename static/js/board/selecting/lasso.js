/** The lasso: what it takes. The selection is the page's own, and the server is not asked. */

import { boundsOf, boxOf, centreOf, insideRing, meet, samplesOf, sizeOf } from "../../ink/geometry.js";
import { TAP_SLOP } from "../../ink/pointers.js";
import { toast } from "../../lib/toast.js";
import { boxOfNote, notesAt } from "../notes/notes.js";

/**
 * @import { Point } from "../../ink/geometry.js"
 * @import { PointerKind } from "../../ink/pointers.js"
 * @import { Board } from "../board.js"
 * @import { Picture } from "../picture.js"
 * @import { Tool, Tools } from "../tools.js"
 */

/** A line is taken if this share of it is inside. */
const ENCLOSED = 0.7;
const SAMPLES = 10;

/** The ids of the nodes, edges, notes and unread strokes in a loop. @param {Picture} picture @param {Point[]} loop */
function enclosed({ nodes, edges, unread, ink, notes }, loop) {
  const box = boxOf(loop);
  /** @param {Point[]} line */
  const holds = (line) =>
    meet(boundsOf(line), box) &&
    samplesOf(line, SAMPLES).filter((point) => insideRing(point, loop)).length >= ENCLOSED * SAMPLES;
  const holdsMost = (/** @type {string[]} */ ids) =>
    ids.filter((id) => holds(ink.get(id)?.points ?? [[NaN, NaN]])).length > ids.length / 2;
  const taken = [
    ...nodes.filter(({ x, y }) => insideRing([x, y], loop)),
    ...edges.filter(({ path }) => holds(path)),
    ...notes.filter((note) => holds(note.type === "note" ? note.points : [centreOf(boxOfNote(note))])),
  ];
  return {
    ids: [...taken.map(({ id }) => id), ...unread.flatMap(({ strokes }) => (holdsMost(strokes) ? strokes : []))],
    unseen: [...ink.values()].some(({ owner, points }) => !owner && holds(points)),
  };
}

/** @param {Board} board @param {Tools} tools @returns {Tool} */
export function lasso(board, tools) {
  /** @param {Point} point @param {PointerKind} pointer */
  function tap(point, pointer) {
    const note = notesAt(board.picture.notes, point, tools.reachOf(pointer)).at(-1);
    const part = tools.targetAt(point, pointer)?.part;
    board.select(note ? [note.id] : part?.kind === "unread" ? part.strokes : part ? [part.id] : []);
  }

  return {
    drags: true,
    begin({ point, pointer }) {
      const loop = (board.loop = [point]);
      const lift = () => {
        board.loop = null;
        board.surface.refresh();
      };
      return {
        move(points) {
          loop.push(...points);
          board.surface.refresh();
        },
        end() {
          lift();
          if (sizeOf(boxOf(loop)) * board.surface.scale < TAP_SLOP[pointer]) return tap(point, pointer);
          const { ids, unseen } = enclosed(board.picture, loop);
          board.select(ids);
          if (unseen && board.offline)
            toast("Ink that was drawn offline needs the server before the lasso can take it.");
        },
        cancel: lift,
      };
    },
  };
}
