/** Folding the panel away. A projector does it by itself whenever the panel would be empty. */

import { part, setPressed } from "../lib/dom.js";

/** @import { Board } from "./board.js" */

/** A panel that holds an exercise's question stays. @param {Board} board @param {(folded: boolean) => void} choose */
export function enableFolding(board, choose) {
  const { classList } = document.body;
  const button = document.getElementById("fold");
  const foldable = classList.contains("led") || document.querySelector(".tabs:not([hidden])") !== null;
  if (!button || !foldable) return button?.remove();
  let empty = classList.contains("projector");
  const show = () => {
    const waits = board.algorithm ? Boolean(part("run-prompt").textContent) : board.graph.nodes.length === 0;
    if (classList.contains("projector") && board.sketch.loaded) empty = waits;
    classList.toggle("folded", empty || board.options.folded);
    setPressed("fold", !board.options.folded);
  };
  button.addEventListener("click", () => choose(!board.options.folded));
  // After the player has had its say on the same event.
  for (const type of ["graph", "options", "step", "picture"]) board.addEventListener(type, () => queueMicrotask(show));
  show();
}
