/** The panel's tabs, and the list under More. The server's registry says which algorithms there are. */

import { button, onClick, part } from "../lib/dom.js";

/** @import { Board } from "./board.js" */

/** @param {Board} board @param {(panel: string) => void} choose @returns {() => void} shows the board's choice */
export function enableTabs(board, choose) {
  const [more, list] = [part("tab-more"), part("algorithms")];
  /** @param {boolean} listing whether More is open */
  function show(listing) {
    const { algorithm } = board;
    const chosen = listing || (algorithm && !algorithm.tab) ? "more" : board.options.panel;
    for (const tab of document.querySelectorAll(".tabs [role=tab]")) tab.ariaSelected = String(tab.id === `tab-${chosen}`);
    list.hidden = !listing;
    part("panel-matrix").hidden = listing || Boolean(algorithm);
    part("panel-run").hidden = listing || !algorithm;
    part("run-title").textContent = more.dataset.title = algorithm && !algorithm.tab ? algorithm.title : "";
  }

  for (const { name, title, tab } of board.config.algorithms) {
    const attributes = { role: "tab", id: `tab-${name}`, "aria-controls": "panel-run", "aria-keyshortcuts": tab[0] };
    if (tab) more.before(button(attributes, () => choose(name), tab));
    else list.append(button({}, () => (choose(name), more.focus({ preventScroll: true })), title));
  }
  onClick("tab-matrix", () => choose("matrix"));
  onClick("tab-more", () => show(Boolean(list.hidden)));
  return () => show(false);
}
