/** Many buttons go at their first tap, or open a dialog. The second of a double tap must not press or dot what took their place. */

import { DOUBLE_TAP_MS } from "../lib/dom.js";
import { TAP_SLOP } from "./pointers.js";

/** @param {Element} button */
function isOutOfReach(button) {
  const dialog = document.querySelector("dialog[open]");
  return button.getClientRects().length === 0 || Boolean(dialog && !dialog.contains(button));
}

/** @param {HTMLElement} card whose buttons these are */
export function ignoreSecondTaps(card) {
  /** @type {{pressed: Element | null, x: number, y: number, time: number} | null} */
  let first = null;
  let ignoring = false;
  card.addEventListener("pointerup", ({ target, clientX: x, clientY: y, timeStamp: time }) => {
    first = { pressed: /** @type {Element} */ (target).closest("button"), x, y, time };
  });
  /** @param {Event} event */
  const ignore = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  /** @param {PointerEvent} event */
  const down = (event) => {
    ignoring =
      !!first?.pressed &&
      isOutOfReach(first.pressed) &&
      Math.abs(event.timeStamp - first.time) < DOUBLE_TAP_MS &&
      Math.hypot(event.clientX - first.x, event.clientY - first.y) < 2 * TAP_SLOP.touch;
    first = null;
    if (ignoring) ignore(event);
  };
  addEventListener("pointerdown", down, true);
  // A key's click has no `detail`.
  for (const type of /** @type {const} */ (["mousedown", "click", "dblclick"])) {
    addEventListener(type, (event) => ignoring && event.detail > 0 && ignore(event), true);
  }
}
