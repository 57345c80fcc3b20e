/** Keeps the export page's list of downloads up to date while the worker is on one. */

import { part } from "../../lib/dom.js";

const POLL_MS = 1000;
const list = part("downloads");

while (list.querySelector("progress")) {
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  const response = await fetch(list.dataset.address ?? "").catch(() => null);
  // eslint-disable-next-line no-restricted-properties -- the template has escaped it
  if (response?.ok && !response.redirected) list.innerHTML = await response.text();
}
