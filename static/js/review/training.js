/** Keeps the training page's versions and jobs fresh while a job is waiting or running. */

import { pageConfig, part } from "../lib/dom.js";
import { get } from "../lib/http.js";
import { showFragment } from "./fragment.js";

const EVERY_MS = 1500;

const state = part("state");
while (state.querySelector("[data-busy]")) {
  await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
  if (document.hidden) continue;
  try {
    showFragment(state, (await (await get(pageConfig().url, {})).json()).html);
  } catch {
    // The server may be restarting. The next round asks again.
  }
}
