/** Paints what changes with every frame: unfinished strokes, here and in other tabs, the lasso and lasers. */

import { drawNote, drawStroke, trace } from "../ink/draw.js";
import { boxOf, grown } from "../ink/geometry.js";
import { colour } from "../lib/palette.js";
import { LASER_REACH, paintLaser } from "./notes/laser.js";

/**
 * @import { Box } from "../ink/geometry.js"
 * @import { Board } from "./board.js"
 */

const [INK, MUTED, BLUE] = ["ink", "muted", "accent"].map(colour);
// In screen pixels.
const LASSO_WIDTH = 1.5;
const LASSO_DASH = 6;

/** @param {CanvasRenderingContext2D} context @param {Board} board @returns {Box[]} where it painted */
export function paintWet(context, board) {
  const { scale } = board.surface;
  const own = board.wet();
  const strokes = [...board.sketch.remote.values(), ...(own ? [{ points: own, pen: board.wetPen, laser: false }] : [])];
  const boxes = strokes.map(({ points, pen, laser }) => {
    if (laser) paintLaser(context, points, scale);
    else if (pen) drawNote(context, points, pen, scale);
    else drawStroke(context, points, points === own ? INK : MUTED, scale);
    return grown(boxOf(points), laser ? LASER_REACH / scale : (pen?.width ?? 0));
  });
  if (strokes.some(({ laser }) => laser)) board.surface.refresh();
  if (!board.loop) return boxes;
  trace(context, board.loop);
  Object.assign(context, { strokeStyle: BLUE, lineWidth: LASSO_WIDTH / scale });
  context.setLineDash([LASSO_DASH / scale]);
  context.stroke();
  return [...boxes, boxOf(board.loop)];
}
