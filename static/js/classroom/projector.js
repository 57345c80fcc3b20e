/** What the projector does by itself, since nobody works it. */

import { extentOf } from "../board/picture.js";
import { boxOf } from "../ink/geometry.js";
import { part } from "../lib/dom.js";

/**
 * @import { Board } from "../board/board.js"
 * @import { Seat } from "./looking.js"
 */

/** Screen pixels of room for a pen that has left the view, so that the view does not move with its every point. */
const ROOM = 120;

/** Keeps all of the drawing in view, and a stroke that is still being drawn. @param {Board} board */
export function followPen(board) {
  const { sketch, surface } = board;
  const fit = () => {
    const points = [...sketch.remote.values()].flatMap((stroke) => stroke.points);
    if (!points.length) return board.fit();
    const pen = boxOf(points);
    if (surface.shows(pen)) return;
    const [room, drawn] = [ROOM / surface.scale, extentOf(board.picture) ?? pen];
    const corners = [
      [pen.left - room, pen.top - room],
      [pen.right + room, pen.bottom + room],
      [drawn.left, drawn.top],
      [drawn.right, drawn.bottom],
    ];
    surface.fit(boxOf(corners), surface.scale);
  };
  board.addEventListener("graph", fit);
  sketch.addEventListener("points", fit);
  surface.addEventListener("resize", fit);
}

/** Says so when the student whose work is on show has lost their connection. @param {Seat[]} seats @param {number} id */
export function showPresence(seats, id) {
  part("projected-offline").hidden = seats.find((seat) => seat.id === id)?.online !== false;
}
