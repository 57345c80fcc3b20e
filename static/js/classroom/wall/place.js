/** Where the teacher is on a wall that is longer than the window. */

const KEY = `sketchsite-wall ${location.pathname}`;

/**
 * Scrolls to where this tab left the wall. The browser cannot, since the page is short until the tiles have come.
 * The place is a share of the height, which still holds if the tablet has been turned.
 */
export function keepPlace() {
  const page = document.documentElement;
  try {
    const left = Number(sessionStorage.getItem(KEY));
    if (left) scrollTo(0, left * page.scrollHeight);
    addEventListener("pagehide", () => sessionStorage.setItem(KEY, String(scrollY / page.scrollHeight)));
  } catch {
    // The browser forbids storage.
  }
}

/** Tells the style sheet how much of the window the class's bar covers, notices included. @param {HTMLElement} list */
export function keepClearOfBar(list) {
  const bar = /** @type {HTMLElement} */ (document.querySelector(".class-bar"));
  new ResizeObserver(() => list.style.setProperty("--covered", `${bar.offsetHeight}px`)).observe(bar);
}
