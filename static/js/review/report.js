/** Narrows a report's table of classes as the user types. */

import { byId } from "../lib/dom.js";

const field = byId("find", HTMLInputElement);

field.addEventListener("input", () => {
  const wanted = field.value.trim().toLowerCase();
  for (const row of byId("classes", HTMLTableElement).tBodies[0].rows) {
    row.hidden = !row.cells[0].textContent?.toLowerCase().includes(wanted);
  }
});
