/** One trial on the page: its prompt, its canvas, its clock and the buttons that end it. */

import { rememberFinger } from "../../ink/finger.js";
import { byId, el, onClick, part, setEnabled } from "../../lib/dom.js";
import { toast } from "../../lib/toast.js";
import { showStatus } from "../../live/status.js";
import { now } from "./log.js";

/**
 * @import { Sketch } from "../../live/sketch.js"
 * @import { Log } from "./log.js"
 * @typedef {{sketch: Sketch, strokeIds: () => string[], close?: () => void}} Canvas
 * @typedef {object} Setting
 * @property {number | null} timeLimit in seconds
 * @property {boolean} keepPrompt
 * @property {boolean} back whether the trial before can be gone back to
 * @property {boolean} feedback
 * @property {boolean} needsPen
 * @property {string} person whose choice between pen and finger is remembered
 */

const TICK_MS = 250;
const LAST_SECONDS = 5;

/** Fires "leave" (detail: the step and its log), and "elsewhere" when the server no longer takes its ink. */
export class TrialScreen extends EventTarget {
  /** Whether earlier steps are still unsent, which rules out going back. */
  behind = false;
  #frozen = false;
  #touched = false;
  /** The pointer that is down, if any. @type {PointerEvent | null} */
  #pressed = null;
  /** The ids of the events that the server has yet to answer. @type {Set<string>} */
  #unanswered = new Set();
  #offline = false;
  #timer = 0;
  #closed = new AbortController();
  #canvas;
  #setting;
  #log;

  /** @param {Canvas} canvas @param {Setting} setting @param {Log} log */
  constructor(canvas, setting, log) {
    super();
    this.#canvas = canvas;
    this.#setting = setting;
    this.#log = log;
    const { sketch, strokeIds } = canvas;
    const { signal } = this.#closed;
    this.sketch = sketch;

    for (const step of ["back", "next"]) onClick(step, () => this.#leave(step));
    onClick("skip", () => (strokeIds().length ? byId("skipping", HTMLDialogElement).showModal() : this.#leave("skip")));
    onClick("skip-anyway", () => this.#leave("skip"));
    onClick("undo", () => sketch.undo());
    onClick("clear", () => sketch.add([{ type: "erase", strokes: strokeIds() }]));
    part("stage").addEventListener("pointerdown", (event) => this.#press(event), { capture: true });
    sketch.addEventListener("problem", (event) => toast(/** @type {CustomEvent} */ (event).detail));
    sketch.addEventListener("change", () => this.#follow(), { signal });

    part("back").hidden = !setting.back;
    part("finger").hidden = setting.needsPen;
    part("vanishing").hidden = setting.keepPrompt;
    if (log.has("prompt_hidden")) this.#hidePrompt();
    rememberFinger(setting.person);
    const status = el("p", { id: "status", class: "status", role: "status" });
    part("status").replaceWith(status);
    showStatus(sketch, status);
    this.#follow();
    if (setting.timeLimit) this.#countDown(log.actions[0].at + 1000 * setting.timeLimit);
  }

  /** Takes no input for the time being, or takes it again. @param {boolean} frozen */
  freeze(frozen) {
    this.#frozen = frozen;
    this.showState();
  }

  showState() {
    const { sketch, strokeIds } = this.#canvas;
    const [drawn, live] = [strokeIds().length > 0, !this.#frozen];
    const settled = sketch.loaded || sketch.connection === "offline";
    setEnabled("undo", live && sketch.history.undo.length > 0);
    for (const id of ["clear", "next"]) setEnabled(id, live && drawn);
    setEnabled("back", live && !this.behind && sketch.connection === "online");
    setEnabled("skip", live && settled);
    part("empty").hidden = this.#touched || drawn || !settled;
    part("canvas").inert = !live;
  }

  /** Its sketch stays open, for whoever sends the rest of it. */
  close() {
    this.#closed.abort();
    this.#canvas.close?.();
    clearTimeout(this.#timer);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.target !== part("canvas")) return;
    if (this.#setting.needsPen && event.pointerType !== "pen") {
      event.stopPropagation();
      if (!this.#touched) toast("Please draw with your pen.");
      return;
    }
    if (event.pointerType === "touch" && part("finger").ariaPressed === "false") return;
    this.#pressed = event;
    this.#touched = true;
    if (!this.#setting.keepPrompt && !this.#log.has("prompt_hidden")) {
      this.#log.note("prompt_hidden");
      this.#hidePrompt();
    }
    this.showState();
  }

  /** Its room stays, or the canvas would move under the pen. */
  #hidePrompt() {
    part("ask").classList.add("hidden");
  }

  /** Notes what has become of the sketch. A stroke has its own times. */
  #follow() {
    const { sketch } = this;
    const waiting = new Set(sketch.outbox.events.map(({ id }) => id));
    for (const { id, type } of sketch.outbox.events) {
      if (type !== "stroke" && !this.#unanswered.has(id)) this.#log.note("event", id);
    }
    if (this.#setting.feedback && [...this.#unanswered].some((id) => !waiting.has(id))) {
      this.#log.note("reading", part("reading").textContent ?? "");
    }
    this.#unanswered = waiting;
    if (sketch.connection === (this.#offline ? "online" : "offline")) {
      this.#log.note(sketch.connection);
      this.#offline = !this.#offline;
    }
    if (!this.#setting.keepPrompt && this.#canvas.strokeIds().length) this.#hidePrompt();
    this.showState();
    if (["forbidden", "deleted"].includes(sketch.connection)) this.dispatchEvent(new Event("elsewhere"));
  }

  /** A reload does not set it back. @param {number} deadline */
  #countDown(deadline) {
    const reopenedLate = now() >= deadline;
    const clock = part("clock");
    const tick = () => {
      const left = deadline - now();
      if (left <= 0) return this.#leave("timeout", reopenedLate ? deadline : undefined);
      const seconds = Math.ceil(left / 1000);
      clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      clock.classList.toggle("late", seconds <= LAST_SECONDS);
      this.#timer = setTimeout(tick, Math.min(TICK_MS, left));
    };
    this.#timer = setTimeout(tick);
  }

  /** @param {string} step @param {number} [at] */
  #leave(step, at) {
    // A stroke that is still being drawn ends here, and is kept.
    if (this.#pressed) {
      const { pointerId, pointerType } = this.#pressed;
      part("canvas").dispatchEvent(new PointerEvent("pointerup", { pointerId, pointerType }));
    }
    const { sketch } = this;
    const detail = {
      step,
      log: this.#log.endedBy(step, at),
      reading: this.#setting.feedback && sketch.loaded ? part("reading").textContent : null,
      unanswered: sketch.outbox.events[0]?.id,
    };
    this.dispatchEvent(new CustomEvent("leave", { detail }));
  }
}
