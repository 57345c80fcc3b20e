/** The laser pointer. Its points go to everyone who watches, fade by themselves, and are never stored. */

import { trace } from "../../ink/draw.js";
import { toast } from "../../lib/toast.js";
import { newId } from "../../live/history.js";
import { BATCH_MS } from "../../live/pen.js";
import { UNFINISHED_MS } from "../../live/sketch.js";

/**
 * @import { Point } from "../../ink/geometry.js"
 * @import { Gesture } from "../../ink/pointers.js"
 * @import { Board } from "../board.js"
 */

const LASER = { laser: true };
/** The glow, the beam and its core, with their widths in rem, so that they grow on a projector. */
const BEAM = /** @type {const} */ ([
  ["rgb(255 30 60 / 22%)", 1],
  ["rgb(255 30 60)", 0.4],
  ["rgb(255 225 228)", 0.12],
]);
/** The trail narrows to nothing in this many steps. */
const STEPS = 12;
const HEAD = 1.7;
const REM = parseFloat(getComputedStyle(document.documentElement).fontSize);
/** In screen pixels, from the line. */
export const LASER_REACH = HEAD * REM;

/** @param {Board} board @param {Point} start @returns {Gesture} */
export function shine(board, start) {
  const [id, { sketch }] = [newId(), board];
  let [unsent, last] = [/** @type {Point[]} */ ([]), start];
  /** @param {Point[]} points */
  const move = (points) => {
    unsent.push(...points.map((point) => point.slice(0, 2)));
    last = points[points.length - 1];
    sketch.showPoints(id, points, LASER);
  };
  const send = () => {
    if (!unsent.length) move([last]); // It stays lit while it is held still.
    sketch.stream(id, unsent, LASER);
    unsent = [];
  };
  const timer = setInterval(send, BATCH_MS);
  if (board.offline) toast("Offline: the laser needs the server to show on other screens.");
  move([start]);
  return {
    move,
    end: () => {
      clearInterval(timer);
      send();
    },
    cancel: () => clearInterval(timer),
  };
}

/** @param {CanvasRenderingContext2D} context @param {Point[]} points x, y and when they came @param {number} scale */
export function paintLaser(context, points, scale) {
  const now = performance.now();
  const stepOf = (/** @type {Point} */ point) => Math.ceil(STEPS * (1 - (now - point[2]) / UNFINISHED_MS));
  const head = points[points.length - 1];
  /** @type {Point[][]} */
  const runs = Array.from({ length: STEPS + 1 }, () => []);
  points.forEach((point, index) => runs[stepOf(point)]?.push(points[index - 1] ?? point, point));
  for (const [colour, width] of BEAM) {
    const widthAt = (/** @type {number} */ step) => (Math.sqrt(Math.max(step, 0) / STEPS) * width * REM) / scale;
    context.strokeStyle = context.fillStyle = colour;
    for (let step = 1; step <= STEPS; step++) {
      trace(context, runs[step]);
      context.lineWidth = widthAt(step);
      context.lineCap = colour === BEAM[0][0] ? "butt" : "round"; // Round ends of the glow would overlap as beads.
      context.stroke();
    }
    context.beginPath();
    context.arc(head[0], head[1], (HEAD * widthAt(stepOf(head))) / 2, 0, 2 * Math.PI);
    context.fill();
  }
}
