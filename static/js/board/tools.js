/** What a press on the canvas does. Each tool turns a press into a gesture; a page may add its own. */

import { boxOf, distance, insideRing, sizeOf } from "../ink/geometry.js";
import { Pointers, TAP_SLOP } from "../ink/pointers.js";
import { DOUBLE_TAP_MS, onClick, setPressed } from "../lib/dom.js";
import { Pen } from "../live/pen.js";
import { erase } from "./erasing.js";
import { targetAt } from "./hit.js";
import { drag } from "./selecting/drag.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @import { Gesture, PointerKind, Press } from "../ink/pointers.js"
 * @import { Stroke } from "../live/pen.js"
 * @import { NotePen } from "../live/sketch.js"
 * @import { Board } from "./board.js"
 * @import { Target } from "./hit.js"
 * @typedef {object} Tool
 * @property {(press: Press) => Gesture | null} begin null pans instead
 * @property {(point: Point, pointer: PointerKind) => unknown} [tap] by a finger that does not draw
 * @property {boolean} [drags] a press inside the selection drags it
 * @typedef {"used" | "written" | "stray"} Tapped A tap that is not used is a dot: part of some writing, or on its own.
 * @typedef {object} Writer what becomes of a pen's strokes
 * @property {(stroke: Stroke) => Tapped} tap
 * @property {(stroke: Stroke, group: string) => void} keep
 * @typedef {object} Listener
 * @property {(target: Target | undefined) => boolean} tap says whether the tap was used; if not, it is a dot of ink
 * @property {() => void} press
 * @property {(stroke: Stroke) => void} stroke
 * @property {(target: Target) => boolean} [picks] takes a tap that a run is waiting for, and says whether it did
 * @property {() => ((points: Point[]) => void) | null} [asks] what takes the pen's strokes just now, if not the board
 */

/** In screen pixels. */
const REACH = { pen: 12, mouse: 8, touch: 22 };
/** In screen pixels. The dots of a colon come as quickly, so in writing only a tap on the very dot is a repeat. */
const SAME_DOT = 2.5;

/** Fires "choose". */
export class Tools extends EventTarget {
  chosen = "";
  /** @type {Map<string, Tool>} */
  #tools = new Map();
  /** `dot` is the id of the ink that it left. @type {{point: Point, was: Tapped, dot?: string} | null} */
  #lastTap = null;
  /** @type {Pen | null} */
  #pen = null;
  #board;
  #listener;

  /** @param {Board} board @param {Listener} listener */
  constructor(board, listener) {
    super();
    this.#board = board;
    this.#listener = listener;
    board.wet = () => this.#pen?.wet ?? null;
    const pointers = new Pointers(
      board.surface,
      {
        begin: (press) => this.#begin(press),
        tap: (point, pointer) => this.#fingerTap(point, pointer),
        palms: () => setPressed("finger", pointers.fingerDraws),
      },
      true,
    );
    onClick("finger", () => pointers.chooseFinger(!pointers.fingerDraws));
    this.add("pen", { drags: true, begin: (press) => this.#draw(press) });
    this.add("eraser", { begin: ({ point }) => erase(board, point) });
    this.add("pan", { drags: true, begin: () => null });
    this.choose(board.config.readOnly ? "pan" : "pen");
  }

  /** @param {string} name its button's id is `tool-${name}` @param {Tool} tool */
  add(name, tool) {
    this.#tools.set(name, tool);
    setPressed(`tool-${name}`, false);
    onClick(`tool-${name}`, () => this.choose(name));
  }

  /** @param {string} name */
  choose(name) {
    this.chosen = this.#board.surface.canvas.dataset.tool = name;
    for (const each of this.#tools.keys()) setPressed(`tool-${each}`, each === name);
    this.dispatchEvent(new Event("choose"));
  }

  /** How near a tap must be, in the plane. @param {PointerKind} pointer */
  reachOf(pointer) {
    return REACH[pointer] / this.#board.surface.scale;
  }

  /** @param {Point} point @param {PointerKind} pointer */
  targetAt(point, pointer) {
    return targetAt(this.#board, point, this.reachOf(pointer));
  }

  /** Whether a run was waiting for a tap on this, as its source or an answer, and took it. @param {Target} target */
  picks(target) {
    return this.#listener.picks?.(target) ?? false;
  }

  /** A stroke that is inked at once, and streamed. @param {Press} press @param {Writer} writer @param {NotePen} [pen] */
  write(press, writer, pen) {
    const { sketch, surface } = this.#board;
    this.#board.keepAddress(); // A reload ends the stroke, when it is too late to change the address.
    this.#board.wetPen = pen;
    this.#pen = new Pen(sketch, surface, (stroke, group) => this.#finish(stroke, group, writer));
    return this.#pen.begin(press, { pen });
  }

  /** @param {Press} press @returns {Gesture | null} */
  #begin(press) {
    const board = this.#board;
    const { selection } = board.picture;
    // A watcher's finger goes on panning, and answers by a tap.
    const mayAnswer = board.config.readOnly ? press.pointer !== "touch" : this.chosen === "pen";
    const answer = mayAnswer ? this.#listener.asks?.() : null;
    if (answer && !press.eraser) return this.#answer(press, answer);
    if (board.config.readOnly) return null;
    this.#listener.press();
    const tool = this.#tools.get(press.eraser ? "eraser" : this.chosen);
    if (tool?.drags && selection && insideRing(press.point, selection.path)) {
      const tap = () =>
        this.#repeats(press.point, press.pointer) || this.#listener.tap(this.targetAt(press.point, press.pointer));
      return drag(board, selection, press, tap);
    }
    return tool?.begin(press) ?? null;
  }

  /** The graph's pen. @param {Press} press @returns {Gesture} */
  #draw(press) {
    const board = this.#board;
    const { fresh, surface } = board;
    const gesture = this.write(press, {
      tap: (stroke) => {
        const target = this.targetAt(stroke.points[0], stroke.pointer);
        const shape = target && target.part.kind !== "unread" && !target.text ? target.part.strokes : [];
        if (fresh.takesDot(stroke, surface.scale, shape)) return "written";
        return this.#tap(target) ? "used" : "stray";
      },
      keep: (stroke, group) => {
        if (board.lassoed) board.select([]);
        fresh.add(stroke, surface.scale);
        board.edit([stroke], group);
        this.#listener.stroke(stroke);
      },
    });
    /** @param {() => void} lift */
    const drying = (lift) => () => {
      fresh.penUp();
      lift();
    };
    fresh.penDown();
    return { move: gesture.move, end: drying(gesture.end), cancel: drying(gesture.cancel) };
  }

  /** A stroke that answers a question, and is neither streamed nor kept. @param {Press} press @param {(points: Point[]) => void} answer */
  #answer(press, answer) {
    const board = this.#board;
    /** @type {Writer} */
    const writer = {
      tap: ({ points, pointer }) => {
        this.#tap(this.targetAt(points[0], pointer));
        return "used";
      },
      keep: ({ points }) => answer(points),
    };
    board.wetPen = undefined;
    this.#pen = new Pen({ stream() {} }, board.surface, (stroke, group) => this.#finish(stroke, group, writer));
    return this.#pen.begin(press);
  }

  /** @param {Stroke} stroke @param {string} group @param {Writer} writer */
  #finish(stroke, group, writer) {
    const { points, pointer, id } = stroke;
    const isTap = sizeOf(boxOf(points)) * this.#board.surface.scale < TAP_SLOP[pointer];
    if (isTap && this.#repeats(points[0], pointer)) return;
    this.#lastTap = isTap ? { point: points[0], was: writer.tap(stroke), dot: id } : null;
    if (this.#lastTap?.was !== "used") writer.keep(stroke, group);
  }

  /**
   * Whether a tap is the second of a double tap, which does what one tap does. A stray dot of the first is taken back.
   * @param {Point} point @param {PointerKind} pointer
   */
  #repeats(point, pointer) {
    const [first, { sketch, surface }] = [this.#lastTap, this.#board];
    this.#lastTap = { point, was: "used" };
    if (!first || point[2] - first.point[2] > DOUBLE_TAP_MS) return false;
    const slop = first.was === "written" ? SAME_DOT : 2 * TAP_SLOP[pointer];
    if (distance(point, first.point) * surface.scale > slop) return false;
    if (first.was === "stray" && sketch.history.undo.includes(first.dot ?? "")) sketch.undo();
    return true;
  }

  /** @param {Point} point @param {PointerKind} pointer */
  #fingerTap(point, pointer) {
    if (this.#repeats(point, pointer)) return;
    const own = this.#tools.get(this.chosen)?.tap;
    if (own) own(point, pointer);
    else this.#tap(this.targetAt(point, pointer));
  }

  /** @param {Target | undefined} target */
  #tap(target) {
    return this.#listener.tap(target) || this.#board.deselect();
  }
}
