/** Dragging the selection. */

import { TAP_SLOP } from "../../ink/pointers.js";
import { ridersOf } from "../notes/riders.js";

/**
 * @import { Gesture, Press } from "../../ink/pointers.js"
 * @import { Board } from "../board.js"
 * @import { Node } from "../graph.js"
 * @import { Chosen } from "../picture.js"
 */

/**
 * Whether an offset lands a node on another. The page stops where the server would, with the server's numbers, so
 * that nothing jumps when it answers. Nodes that were drawn close together may move, so long as they get no closer.
 * @param {Board} board @param {Set<string>} ids of the nodes that move @returns {(dx: number, dy: number) => boolean}
 */
function collisions({ picture, config, sketch }, ids) {
  const { clearance, leastRadius } = config.dragging;
  const nodes = picture.nodes.map((node) => {
    const read = sketch.items.get(node.id);
    const [rx, ry] = ["rx", "ry"].map((axis) =>
      Math.max(Reflect.get(node, axis), read[axis], leastRadius * picture.unit),
    );
    return { ...node, rx, ry, shape: read.shape };
  });
  const [moving, others] = [true, false].map((moves) => nodes.filter(({ id }) => ids.has(id) === moves));
  /** @param {Node} a @param {Node} b @param {number} dx @param {number} dy */
  function spacing(a, b, dx, dy) {
    const [across, down] = [Math.abs(a.x + dx - b.x) / (a.rx + b.rx), Math.abs(a.y + dy - b.y) / (a.ry + b.ry)];
    const isAngular = [a, b].some(({ shape }) => shape === "box" || shape === "diamond");
    return isAngular ? Math.max(across, down) : Math.hypot(across, down);
  }
  return (dx, dy) =>
    moving.some((a) => others.some((b) => spacing(a, b, dx, dy) < Math.min(clearance, spacing(a, b, 0, 0))));
}

/** @param {Board} board @param {Chosen} selection @param {Press} press @param {() => void} tap @returns {Gesture} */
export function drag(board, { nodes, strokes, notes: chosen }, { point: start, pointer }, tap) {
  const moving = new Set([...nodes, ...chosen]);
  const [collides, notes] = [collisions(board, moving), ridersOf(board.picture, moving)];
  const lift = () => {
    board.drag = null;
    board.recompose();
  };
  return {
    move: (points) => {
      const offsets = points.map(([x, y]) => [x - start[0], y - start[1]]);
      const begun = (/** @type {number[]} */ offset) =>
        Math.hypot(...offset) * board.surface.scale >= TAP_SLOP[pointer];
      const free = offsets.findLast((offset) => (board.drag || begun(offset)) && !collides(offset[0], offset[1]));
      if (!free) return;
      board.drag = { nodes, strokes, notes, dx: free[0], dy: free[1] };
      board.recompose();
    },
    end: () => {
      const move = board.drag;
      board.drag = null;
      if (!move) tap();
      else if (nodes.length + strokes.length + notes.length) board.edit([{ type: "move", ...move }]);
      else lift();
    },
    cancel: lift,
  };
}
