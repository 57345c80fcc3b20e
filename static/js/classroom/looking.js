/** The wall's socket: asks what has changed, waits for the answer, rests, and asks again. */

import { counted } from "../lib/dom.js";
import { Socket } from "../live/socket.js";
import { lesson } from "./lesson.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @import { Listener } from "../live/socket.js"
 * @import { State } from "./lesson.js"
 * @typedef {{id: number, nickname: string, board: string | null, marks: string[]} & Standing} Seat
 * @typedef {{correct: boolean | null, answered: boolean, online: boolean}} Standing
 * @typedef {{put: any[], drop: string[], ink: Record<string, Point[]>, notes: any[]}} BoardChange
 * @typedef {object} WallChange see sketchsite/classroom/wall.py
 * @property {State | null} state
 * @property {Seat[] | null} seats
 * @property {Record<string, BoardChange>} boards
 */

const REST_MS = 700;

/**
 * @param {(change: WallChange) => void} changed
 * @param {() => void} [lost]
 * @param {(path: string, listener: Listener) => Pick<Socket, "send">} [connect]
 */
export function look(changed, lost, connect = (path, listener) => new Socket(path, listener)) {
  let timer = 0;
  const ask = () => (document.hidden ? (timer = setTimeout(ask, REST_MS)) : socket.send({ type: "look" }));
  const socket = connect(`/ws${lesson.urls.wall}`, {
    message: (message) => {
      if (message.type !== "wall") return;
      const change = /** @type {WallChange & typeof message} */ (message);
      const { task, discussed } = change.state ?? lesson.state;
      if (task !== lesson.state.task || discussed !== lesson.state.discussed) return location.reload();
      changed(change);
      timer = setTimeout(ask, REST_MS);
    },
    lost: (code) => {
      clearTimeout(timer);
      if (code) location.reload();
      else lost?.();
    },
  });
}

/** @param {Seat[]} seats */
export function headcount(seats) {
  const count = (/** @type {boolean} */ correct) => seats.filter((seat) => seat.correct === correct).length;
  const { exercise, discussed } = lesson.state;
  if (!exercise && !discussed) return counted(seats.length, "student");
  const waiting = seats.filter(({ answered, correct }) => answered && correct === null).length;
  const others = `${seats.filter(({ answered }) => !answered).length} ${exercise ? "still working" : "not checked"}`;
  return `${count(true)} correct, ${count(false)} wrong, ${waiting ? `${waiting} to grade, ` : ""}${others}`;
}
