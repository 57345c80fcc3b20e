/** What a press on the canvas does: draw, tap, erase, or drag the selection. */

import { between, boxOf, distance, insideRing, sizeOf } from "../ink/geometry.js";
import { Pointers, TAP_SLOP } from "../ink/pointers.js";
import { onClick, setPressed } from "../lib/dom.js";
import { Pen } from "../live/pen.js";
import { erasableAt, erasure } from "./erasing.js";
import { targetAt } from "./hit.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @import { Gesture, PointerKind, Press } from "../ink/pointers.js"
 * @import { Stroke } from "../live/pen.js"
 * @import { Board } from "./board.js"
 * @import { Target } from "./hit.js"
 * @typedef {object} Listener
 * @property {(target: Target | undefined) => boolean} tap says whether the tap was used; if not, it is a dot of ink
 * @property {() => void} press
 * @property {(stroke: Stroke) => void} stroke
 */

const TOOLS = /** @type {const} */ (["pen", "eraser", "pan"]);
// In screen pixels.
const REACH = { pen: 12, mouse: 8, touch: 22 };
const ERASER_RADIUS = 9;
/** Dragged nodes keep this many times their radii from other nodes. */
const CLEARANCE = 1.1;

export class Tools {
  /** @type {typeof TOOLS[number]} */
  #tool = "pen";
  #board;
  #listener;
  #pen;

  /** @param {Board} board @param {Listener} listener */
  constructor(board, listener) {
    this.#board = board;
    this.#listener = listener;
    this.#pen = new Pen(board.sketch, board.surface, (stroke, group) => this.#finish(stroke, group));
    board.wet = () => this.#pen.wet;
    const pointers = new Pointers(
      board.surface,
      {
        begin: (press) => this.#begin(press),
        tap: (point, pointer) => this.#tap(this.#targetAt(point, pointer)),
        palms: () => setPressed("finger", pointers.fingerDraws),
      },
      true,
    );
    onClick("finger", () => pointers.chooseFinger(!pointers.fingerDraws));
    for (const tool of TOOLS) onClick(`tool-${tool}`, () => this.#choose(tool));
    this.#choose(board.config.readOnly ? "pan" : "pen");
  }

  /** @returns {boolean} whether there was a selection to drop */
  deselect() {
    const board = this.#board;
    if (!board.picture.selection) return false;
    board.dismissed = board.picture.selection.ring;
    board.recompose();
    return true;
  }

  /** @param {typeof TOOLS[number]} tool */
  #choose(tool) {
    this.#tool = tool;
    this.#board.surface.canvas.dataset.tool = tool;
    for (const each of TOOLS) setPressed(`tool-${each}`, each === tool);
  }

  /** @param {Press} press @returns {Gesture | null} */
  #begin(press) {
    const { config, picture, fresh } = this.#board;
    if (config.readOnly) return null;
    this.#listener.press();
    if (press.eraser || this.#tool === "eraser") return this.#erase(press.point);
    if (picture.selection && insideRing(press.point, picture.selection.path)) {
      return this.#drag(press, picture.selection.nodes);
    }
    if (this.#tool === "pan") return null;
    const gesture = this.#pen.begin(press);
    fresh.penDown();
    return {
      ...gesture,
      cancel: () => {
        gesture.cancel();
        fresh.penUp();
      },
    };
  }

  /** @param {Point} point @param {PointerKind} pointer */
  #targetAt(point, pointer) {
    return targetAt(this.#board, point, REACH[pointer] / this.#board.surface.scale);
  }

  /** @param {Target | undefined} target */
  #tap(target) {
    return this.#listener.tap(target) || this.deselect();
  }

  /** @param {Stroke} stroke @param {string} group */
  #finish(stroke, group) {
    const { fresh, surface } = this.#board;
    const { points, pointer } = stroke;
    fresh.penUp();
    if (sizeOf(boxOf(points)) * surface.scale < TAP_SLOP[pointer]) {
      const target = this.#targetAt(points[0], pointer);
      const shape = target && target.part.kind !== "unread" && !target.text ? target.part.strokes : [];
      if (!fresh.takesDot(stroke, surface.scale, shape) && this.#tap(target)) return;
    }
    fresh.add(stroke, surface.scale);
    this.#board.edit([stroke], group);
    this.#listener.stroke(stroke);
  }

  /** @param {Point} start @returns {Gesture} */
  #erase(start) {
    const board = this.#board;
    const reach = ERASER_RADIUS / board.surface.scale;
    let last = start;
    const sweep = (/** @type {Point} */ to) => {
      const steps = Math.max(1, Math.ceil(distance(last, to) / reach));
      const spots = Array.from({ length: steps }, (_, step) => between(last, to, (step + 1) / steps));
      const ids = spots.flatMap((spot) => erasableAt(board, spot, reach)).filter((id) => !board.erasing.has(id));
      last = to;
      for (const id of ids) board.erasing.add(id);
      if (ids.length) board.recompose();
    };
    const lift = () => {
      board.erasing.clear();
      board.recompose();
    };
    sweep(start);
    return {
      move: (points) => sweep(points[points.length - 1]),
      end: () => {
        const taken = new Set(board.erasing);
        lift();
        const drafts = erasure(board.picture, taken);
        if (drafts.length) board.edit(drafts);
      },
      cancel: lift,
    };
  }

  /** @param {Press} press @param {string[]} nodes @returns {Gesture} */
  #drag({ point: start, pointer }, nodes) {
    const board = this.#board;
    const moving = board.picture.nodes.filter(({ id }) => nodes.includes(id));
    const others = board.picture.nodes.filter(({ id }) => !nodes.includes(id));
    /** Nodes that were drawn close together may move, so long as they get no closer. @param {number} dx @param {number} dy */
    const collides = (dx, dy) =>
      moving.some((a) =>
        others.some((b) => {
          const gap = (/** @type {number} */ share) =>
            Math.hypot((a.x + dx * share - b.x) / (a.rx + b.rx), (a.y + dy * share - b.y) / (a.ry + b.ry));
          return gap(1) < Math.min(CLEARANCE, gap(0));
        }),
      );
    const lift = () => {
      board.drag = null;
      board.recompose();
    };
    return {
      move: (points) => {
        for (const [x, y] of points) {
          const [dx, dy] = [x - start[0], y - start[1]];
          const begun = board.drag || Math.hypot(dx, dy) * board.surface.scale >= TAP_SLOP[pointer];
          if (begun && !collides(dx, dy)) board.drag = { nodes, dx, dy };
        }
        board.recompose();
      },
      end: () => {
        const { drag } = board;
        lift();
        if (drag) board.edit([{ type: "move", ...drag }]);
        else this.#listener.tap(this.#targetAt(start, pointer));
      },
      cancel: lift,
    };
  }
}
