/** Undo and redo, worked out from the list of events, so that they survive a reload. */

/** @import { SketchEvent } from "./outbox.js" */

const ID_BYTES = 10;
const GROUPED = /^([0-9a-f]{20})_\d+$/;

/** A random id. Events with the ids `${id}_0`, `${id}_1`, ... are undone together. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(ID_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} id */
const groupOf = (id) => GROUPED.exec(id)?.[1] ?? id;

/**
 * @param {SketchEvent[]} events oldest first
 * @returns {{active: SketchEvent[], undo: string[], redo: string[]}} the events in force, and the ids that the next
 *   undo and the next redo would name
 */
export function replay(events) {
  const undone = new Set();
  /** @type {string[][]} */
  let redoable = [];
  for (const { type, targets } of events) {
    if (type === "undo") {
      for (const id of targets) undone.add(id);
      redoable.push(targets);
    } else if (type === "redo") {
      for (const id of targets) undone.delete(id);
      redoable = redoable.filter((ids) => ids.some((id) => undone.has(id)));
    } else {
      redoable = [];
    }
  }
  const active = events.filter(({ type, id }) => type !== "undo" && type !== "redo" && !undone.has(id));
  const latest = groupOf(active.at(-1)?.id ?? "");
  const before = active.findLastIndex(({ id }) => groupOf(id) !== latest);
  return { active, undo: active.slice(before + 1).map(({ id }) => id), redo: redoable.at(-1) ?? [] };
}
