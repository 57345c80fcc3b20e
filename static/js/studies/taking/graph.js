/** A graph trial's canvas with live feedback: the board, with its gestures and its corrections. */

import { Board } from "../../board/board.js";
import { Fixer } from "../../board/fixer.js";
import { Hints } from "../../board/hints.js";
import { Tools } from "../../board/tools.js";

/**
 * @import { Config } from "../../board/board.js"
 * @import { Canvas } from "./trial.js"
 */

/** @param {Config} config @param {HTMLCanvasElement} element @returns {Canvas} */
export function open(config, element) {
  const board = new Board(config, element);
  const hints = new Hints(board);
  const fixer = new Fixer(board);
  new Tools(board, {
    tap: (target) => {
      if (!target) return fixer.close();
      hints.hide(target.part.id);
      fixer.open(target);
      return true;
    },
    press: () => {},
    stroke: () => fixer.entering || fixer.close(),
  });

  let arrived = false;
  board.addEventListener("graph", () => {
    if (!arrived && !board.wet()) board.keepInView();
    arrived = board.sketch.loaded;
  });
  board.surface.addEventListener("resize", () => board.keepInView());
  const close = () => {
    fixer.close();
    // Readings may still arrive, and their hints would stand on the next trial.
    config.readOnly = true;
  };
  return { sketch: board.sketch, strokeIds: () => [...board.picture.ink.keys()], close };
}
