/** A new screen takes the place of the button that was pressed, and must not get the rest of that press. */

import { el } from "../../lib/dom.js";

const SETTLING_MS = 350;
const DOUBLE_TAP_MS = 500;

/** Its own buttons wait a moment. @param {HTMLElement} screen */
export function settle(screen) {
  const buttons = screen.querySelectorAll(".steps");
  for (const each of buttons) each.setAttribute("inert", "");
  setTimeout(() => buttons.forEach((each) => each.removeAttribute("inert")), SETTLING_MS);
}

/** A double tap's second would be the next trial's first ink, or an answer. Only that very spot is covered. */
export function swallowSecondTaps() {
  addEventListener("click", ({ target, detail, clientX, clientY }) => {
    if (!detail || !(target instanceof Element && target.closest(".steps button, #skip-anyway"))) return;
    const cover = el("div", { class: "second-tap" });
    Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
    document.body.append(cover);
    setTimeout(() => cover.remove(), DOUBLE_TAP_MS);
  });
}
