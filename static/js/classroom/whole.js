/** Nobody can scroll a projector. */

const STEP = 0.95;
const SMALLEST = 0.1;

/** Keeps something small enough for the scrolling box that it is in to show all. @param {string} selector */
export function showWhole(selector) {
  const content = document.querySelector(selector);
  const box = content?.parentElement;
  if (!(box && content instanceof HTMLElement)) return;
  const isCut = () =>
    [box, content].some((each) => each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight);
  new ResizeObserver(() => {
    content.style.zoom = "";
    for (let zoom = STEP; zoom > SMALLEST && isCut(); zoom *= STEP) content.style.zoom = String(zoom);
  }).observe(box, { box: "border-box" });
}
