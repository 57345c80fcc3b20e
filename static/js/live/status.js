/** Tells the user the truth about what is saved. */

import { counted, setText } from "../lib/dom.js";

/**
 * @import { Sketch } from "./sketch.js"
 * @typedef {EventTarget & Pick<Sketch, "connection" | "delay"> & {outbox: Pick<Sketch["outbox"], "events" | "durable">}} Saving
 *   A sketch, or several as one.
 */

/** @param {Saving} sketch @returns {[state: string, text: string]} */
function describe({ connection, outbox, delay }) {
  const strokes = outbox.events.every(({ type }) => type === "stroke");
  const unsaved = `${counted(outbox.events.length, strokes ? "stroke" : "change")} unsaved`;
  if (connection === "deleted") return ["trouble", "Deleted: nothing is saved"];
  if (connection === "forbidden") return ["trouble", outbox.events.length ? `No access: ${unsaved}` : "No access"];
  if (!outbox.events.length) {
    if (connection === "online") return ["saved", "Saved"];
    return connection === "offline" ? ["trouble", "Offline"] : ["saving", "Connecting…"];
  }
  const risk = outbox.durable ? "" : ". Keep this page open";
  if (connection === "offline") return ["trouble", `Offline: ${unsaved}${risk}`];
  if (delay) return ["trouble", `${unsaved}${risk}`];
  return ["saving", outbox.events.length > 1 ? unsaved : "Saving"];
}

/** @param {Saving} sketch @param {HTMLElement} element @param {string} [settled] what to say in place of "Saved" */
export function showStatus(sketch, element, settled) {
  const update = () => {
    const [state, text] = describe(sketch);
    // Screen readers hear about trouble, not about every stroke.
    element.setAttribute("aria-live", state === "trouble" ? "polite" : "off");
    element.dataset.state = state;
    setText(element, (state === "saved" && settled) || text);
    element.title = sketch.delay ?? "";
  };
  sketch.addEventListener("change", update);
  addEventListener("beforeunload", (event) => sketch.outbox.durable || event.preventDefault());
  update();
}
