/** One short message at the foot of the page. Its element fires "shown", for a page that knows a better place. */

import { part } from "./dom.js";

const SHOWN_MS = 6000;
let timer = 0;

/** @param {string | Error} message */
export function toast(message) {
  const box = part("toast");
  box.textContent = message instanceof Error ? message.message : message;
  box.dispatchEvent(new Event("shown"));
  clearTimeout(timer);
  timer = setTimeout(() => box.replaceChildren(), SHOWN_MS);
}
