/** Turns pen, finger and mouse events into one gesture at a time, pans and pinches, and keeps palms out. */

import { between, distance } from "./geometry.js";

/**
 * @import { Point } from "./geometry.js"
 * @import { Surface } from "./surface.js"
 *
 * @typedef {"pen" | "touch" | "mouse"} PointerKind
 * @typedef {{point: Point, pointer: PointerKind, eraser: boolean}} Press
 * @typedef {object} Gesture What one pointer does from down to up. Points are in the plane.
 * @property {(points: Point[]) => void} move
 * @property {() => void} end
 * @property {() => void} cancel leaves no trace
 * @typedef {object} Handlers
 * @property {(press: Press) => Gesture | null} begin null pans instead
 * @property {(point: Point, pointer: PointerKind) => void} [tap] a pointer that could have panned, but stayed put
 * @property {() => void} [palms] `fingerDraws` has changed
 */

/** A pointer that stays within this many CSS pixels is tapping. */
export const TAP_SLOP = { pen: 5, mouse: 4, touch: 10 };
const ERASER_BUTTON = 5;
const ERASER_BUTTONS_BIT = 32;
const BARREL_BUTTONS_BIT = 2;
const MIDDLE_BUTTON = 1;
const RIGHT_BUTTON = 2;
/** A touch wider than this, in CSS pixels, is no fingertip. */
const PALM_WIDTH = 70;
/** A touch that lands this soon after the pen was seen belongs to the writing hand. */
const PEN_NEAR_MS = 500;
const LONGEST_TAP_MS = 500;
/**
 * Two fingers zoom once their distance has changed by so many CSS pixels, or by the second figure if they have first
 * gone that far together. They never quite keep it, and a pan must keep the scale and need no repainting.
 */
const [PINCH_SLOP, PANNING_PINCH_SLOP] = [24, 64];
const WHEEL_ZOOM = 0.0015;
const PINCH_ZOOM = 0.01;
const WHEEL_LINE = 30;
const WHEEL_NOTCH = 50;

/** @param {number} value @param {number} places */
const round = (value, places) => Number(value.toFixed(places));

/** Tilt x and y in degrees, from whichever pair of angles the browser fills in. @param {PointerEvent} event */
function tiltOf({ tiltX, tiltY, altitudeAngle, azimuthAngle }) {
  if (tiltX || tiltY || !altitudeAngle) return [tiltX ?? 0, tiltY ?? 0];
  const lean = (/** @type {number} */ along) =>
    Math.round((Math.atan2(along, Math.tan(altitudeAngle)) * 180) / Math.PI);
  return [lean(Math.cos(azimuthAngle)), lean(Math.sin(azimuthAngle))];
}

/** @param {PointerEvent} event */
function erases({ pointerType, button, buttons }) {
  const bits = ERASER_BUTTONS_BIT | (pointerType === "pen" ? BARREL_BUTTONS_BIT : 0);
  return button === ERASER_BUTTON || Boolean(buttons & bits);
}

export class Pointers {
  /** False once a pen has been seen: from then on touch only pans and zooms. */
  fingerDraws = true;
  #chosen = false;
  #penSeenAt = -Infinity;
  /** @type {{id: number, pointer: PointerKind, gesture: Gesture, at: Point} | null} */
  #active = null;
  /** Pointers that move the view. `from` is where a possible tap began. @type {Map<number, {at: Point, from: Point | null, since: number}>} */
  #panning = new Map();
  /** Where two fingers were when they landed, or last zoomed. */
  #grip = { apart: 0, centre: [0, 0], zooms: false };
  #surface;
  #handlers;
  #movable;

  /** @param {Surface} surface @param {Handlers} handlers @param {boolean} movable whether the view pans and zooms */
  constructor(surface, handlers, movable) {
    this.#surface = surface;
    this.#handlers = handlers;
    this.#movable = movable;
    const { canvas } = surface;
    canvas.addEventListener("pointerdown", (event) => this.#down(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
      canvas.addEventListener(type, (event) => this.#up(event));
    }
    // Without this, iPad Scribble swallows Pencil strokes.
    canvas.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    if (movable) canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    addEventListener("pagehide", () => this.#release(false));
  }

  /** The user's own choice, which a pen no longer overrides. @param {boolean} draws */
  chooseFinger(draws) {
    this.#chosen = true;
    this.fingerDraws = draws;
    this.#handlers.palms?.();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const pointer = event.pointerType === "pen" || event.pointerType === "touch" ? event.pointerType : "mouse";
    if (pointer === "pen") {
      this.#sawPen(event);
      this.#panning.clear();
      this.#release(true);
    }
    if (pointer === "touch" && this.#isPalm(event)) return;
    if (this.#active?.pointer === "touch" && pointer === "touch") {
      if (!this.#movable) return;
      this.#panning.set(this.#active.id, { at: this.#active.at, from: null, since: 0 });
      this.#release(true);
    }
    if (this.#active) return;
    this.#surface.canvas.setPointerCapture(event.pointerId);

    const rect = this.#surface.canvas.getBoundingClientRect();
    const at = [event.clientX - rect.left, event.clientY - rect.top];
    const eraser = erases(event);
    const pans =
      this.#panning.size > 0 ||
      (pointer === "touch" && !this.fingerDraws) ||
      (pointer === "mouse" && [MIDDLE_BUTTON, RIGHT_BUTTON].includes(event.button));
    const gesture = pans ? null : this.#handlers.begin({ point: this.#sample(event, rect), pointer, eraser });
    if (gesture) {
      this.#active = { id: event.pointerId, pointer, gesture, at };
    } else if (this.#movable) {
      for (const other of this.#panning.values()) other.from = null;
      this.#panning.set(event.pointerId, { at, from: this.#panning.size ? null : at, since: event.timeStamp });
      this.#takeGrip();
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (event.pointerType === "pen") this.#sawPen(event);
    const rect = this.#surface.canvas.getBoundingClientRect();
    const at = [event.clientX - rect.left, event.clientY - rect.top];
    if (this.#active?.id === event.pointerId) {
      // Plain-HTTP pages have no getCoalescedEvents, and Safari's coalesced events have no pointerId.
      const events = event.getCoalescedEvents?.() ?? [];
      this.#active.at = at;
      this.#active.gesture.move((events.length ? events : [event]).map((each) => this.#sample(each, rect)));
      return;
    }
    const held = this.#panning.get(event.pointerId);
    if (!held) return;
    if (held.from && distance(held.from, at) < TAP_SLOP.touch) return;
    const other = [...this.#panning.values()].find((each) => each !== held);
    const share = 1 / this.#panning.size;
    this.#surface.pan((at[0] - held.at[0]) * share, (at[1] - held.at[1]) * share);
    if (other && this.#panning.size === 2) this.#pinch(at, other.at);
    Object.assign(held, { at, from: null });
  }

  #takeGrip() {
    const [one, other] = Array.from(this.#panning.values(), ({ at }) => at);
    if (other) this.#grip = { apart: distance(one, other), centre: between(one, other, 0.5), zooms: false };
  }

  /** @param {Point} one @param {Point} other where the two fingers are */
  #pinch(one, other) {
    const [grip, apart, centre] = [this.#grip, distance(one, other), between(one, other, 0.5)];
    if (!grip.zooms) {
      const hasPanned = distance(centre, grip.centre) > PINCH_SLOP;
      if (Math.abs(apart - grip.apart) <= (hasPanned ? PANNING_PINCH_SLOP : PINCH_SLOP)) return;
      if (hasPanned) grip.apart = apart; // Catching up with so much would be a jump.
    }
    this.#surface.zoom(apart / (grip.apart || 1), centre);
    this.#grip = { apart, centre, zooms: true };
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const lifted = event.type === "pointerup";
    if (event.pointerType === "pen") this.#sawPen(event);
    if (this.#active?.id === event.pointerId) this.#release(!lifted);
    const held = this.#panning.get(event.pointerId);
    if (this.#panning.delete(event.pointerId)) this.#takeGrip();
    if (lifted && held?.from && event.timeStamp - held.since < LONGEST_TAP_MS) {
      const point = [...this.#surface.toPlane(held.from), performance.timeOrigin + held.since];
      this.#handlers.tap?.(point, event.pointerType === "touch" ? "touch" : "mouse");
    }
  }

  /** Ends the gesture. An interrupted touch was a palm or a pinch, but pen ink is always kept. @param {boolean} interrupted */
  #release(interrupted) {
    const active = this.#active;
    this.#active = null;
    if (interrupted && active?.pointer === "touch") active.gesture.cancel();
    else active?.gesture.end();
  }

  /** @param {PointerEvent} event */
  #sawPen(event) {
    this.#penSeenAt = event.timeStamp;
    if (this.#chosen || !this.fingerDraws) return;
    if (this.#active?.pointer === "touch") this.#release(true);
    this.fingerDraws = false;
    this.#handlers.palms?.();
  }

  /** @param {PointerEvent} event */
  #isPalm(event) {
    return !this.fingerDraws && (event.width > PALM_WIDTH || event.timeStamp - this.#penSeenAt < PEN_NEAR_MS);
  }

  /** A wheel's notches and a touchpad's pinch zoom; two fingers on a touchpad pan. @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    if (this.#active) return;
    const dy = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE);
    const notch = event.deltaX === 0 && Math.abs(dy) >= WHEEL_NOTCH;
    if (notch || event.ctrlKey) {
      this.#surface.zoom(Math.exp(-dy * (notch ? WHEEL_ZOOM : PINCH_ZOOM)), [event.offsetX, event.offsetY]);
    } else {
      this.#surface.pan(-event.deltaX, -dy);
    }
  }

  /** @param {PointerEvent} event @param {DOMRect} rect of the canvas @returns {Point} */
  #sample(event, rect) {
    const [x, y] = this.#surface.toPlane([event.clientX - rect.left, event.clientY - rect.top]);
    const time = performance.timeOrigin + event.timeStamp;
    return [round(x, 2), round(y, 2), round(time, 1), round(event.pressure, 4), ...tiltOf(event)];
  }
}
