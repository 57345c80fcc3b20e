/** What a page knows of its class, and how it keeps up with it. sketchsite/classroom/pages.py writes the config. */

import { pageConfig, part } from "../lib/dom.js";
import { keepTelling, post } from "../lib/http.js";
import { Socket } from "../live/socket.js";

/**
 * @import { Board, Options } from "../board/board.js"
 * @import { Position } from "../board/player.js"
 * @typedef {Position & {panel?: Options["panel"], page?: string, folded?: boolean, inviting?: boolean}} Showing the teacher's page and panel, and the step of the run in it
 * @typedef {object} State
 * @property {number} scene changes when the projector is to show something else
 * @property {number | null} task
 * @property {boolean} exercise
 * @property {Showing} showing on the teacher's board
 * @property {Showing} [projectedShowing] on the projected student's. From here on, only the teacher is told
 * @property {number | null} [discussed] the exercise that has ended, while its answers are on the wall
 * @property {number | null} [projected]
 * @property {boolean} [named]
 * @typedef {object} Lesson
 * @property {"teach" | "prepare" | "wall" | "watch" | "results" | "projector" | "follow" | "work"} role
 * @property {State} state as it was when the page was made
 * @property {string} socket
 * @property {Record<string, string>} urls
 */

const PEN_CHECK_MS = 200;
const config = pageConfig();
/** @type {Lesson} */
export const lesson = config.lesson;

/** @param {string} action a key of `lesson.urls` @param {URLSearchParams | object} [data] */
export const tell = (action, data = {}) => post(lesson.urls[action], config.csrf, data);

/** @param {string} action @param {() => object} current @param {(error: Error) => void} failed */
export const reporter = (action, current, failed) => keepTelling((data) => tell(action, data), current, failed);

/** While another page is on its way, the board says so, and takes no ink that would stay behind. @param {boolean} on */
export function setChangingOver(on) {
  document.querySelector(".board-stage")?.toggleAttribute("inert", on);
}

/**
 * Takes a student's or the projector's page wherever the class goes next.
 * @param {Board} [board] whose pen is not to be interrupted
 * @param {(state: State) => void} [changed] for changes that need no other page
 */
export function keepUp(board, changed) {
  const projector = lesson.role === "projector";
  const { scene, task } = lesson.state;

  /** @param {string} address */
  async function leave(address) {
    socket.close();
    do {
      while (board?.wet()) await new Promise((resolve) => setTimeout(resolve, PEN_CHECK_MS));
      await board?.sketch.flushed();
    } while (board?.wet());
    // With strokes that only this page holds, the browser asks first, and the student may stay.
    if (!projector && board?.sketch.outbox.durable) setChangingOver(true);
    location.assign(address);
  }

  const socket = new Socket(lesson.socket, {
    message: (message) => {
      if (message.type !== "class") return;
      const state = /** @type {State & typeof message} */ (message);
      if (projector) part("unreachable").hidden = true;
      if (projector && state.scene !== scene) leave(location.pathname);
      else if (!projector && state.task !== task) leave(state.task === null ? lesson.urls.follow : lesson.urls.work);
      else changed?.(state);
    },
    lost: (code) => {
      // A student who is leaving loses their seat before the next page has come.
      if (code && !document.querySelector("#leave[aria-busy]")) leave(location.pathname);
      else if (projector) part("unreachable").hidden = false;
    },
  });
}
