/** The pseudocode and the tables beside a running algorithm. */

import { el, part } from "../lib/dom.js";
import { typeset } from "./graph.js";

/**
 * @import { Node as GraphNode } from "./graph.js"
 * @import { Frame, Run, State } from "./run.js"
 */

const TINTS = 6;
/** @type {Partial<Record<State, string>>} */
const NODE_WORDS = { current: "current", tentative: "queued", settled: "settled", path: "on the path" };
/** @type {Partial<Record<State, string>>} */
const EDGE_WORDS = { current: "current", settled: "taken", rejected: "skipped" };

/** @param {string} name @param {string[]} headings @param {{state: State, cells: (Node | string)[]}[]} rows */
function table(name, headings, rows) {
  const head = el("tr", {}, ...headings.map((heading) => el("th", { scope: "col" }, heading)));
  const body = rows.map(({ state, cells: [first, ...rest] }) =>
    el("tr", { "data-state": state }, el("th", { scope: "row" }, first), ...rest.map((cell) => el("td", {}, cell))),
  );
  return el("table", { class: "run-table", "aria-label": name }, el("thead", {}, head), el("tbody", {}, ...body));
}

/** @param {string} name @param {HTMLElement[]} items */
function chips(name, items) {
  return el("div", { class: "chips" }, el("h2", {}, name), el("ol", { "aria-label": name }, ...items));
}

/** @param {Run} run @param {Frame} frame @param {GraphNode[]} nodes */
function dijkstraTables({ labels }, frame, nodes) {
  const distanceOf = (/** @type {string} */ id) => {
    const { distance } = frame.distances[id];
    return distance === null ? "∞" : typeset(distance);
  };
  const rows = nodes
    .filter(({ id }) => id in frame.distances)
    .map(({ id }) => {
      const state = frame.nodes[id] ?? "idle";
      const distance =
        frame.changed.has(id) && frame.distances[id].via ? el("mark", {}, distanceOf(id)) : distanceOf(id);
      return {
        state,
        cells: [labels[id], distance, labels[frame.distances[id].via ?? ""] ?? "", NODE_WORDS[state] ?? ""],
      };
    });
  const queue = (frame.queue ?? []).map((id) => el("li", {}, el("b", {}, labels[id]), ` ${distanceOf(id)}`));
  return [chips("Queue", queue), table("Distances", ["Node", "Distance", "Via", "State"], rows)];
}

/** @param {Run} run @param {Frame} frame */
function kruskalTables({ labels, sorted_edges }, frame) {
  const rows = sorted_edges.map(({ id, name, weight }) => {
    const state = frame.edges[id] ?? "idle";
    return { state, cells: [name, typeset(weight), EDGE_WORDS[state] ?? ""] };
  });
  const components = frame.groups.map((ids) => {
    const tint = frame.tints.get(ids[0]);
    return el("li", tint === undefined ? {} : { class: `tint-${tint % TINTS}` }, ids.map((id) => labels[id]).join(" "));
  });
  const total = el("p", { class: "total" }, "Total weight ", el("b", {}, typeset(frame.total ?? 0)));
  return [chips("Components", components), total, table("Sorted edges", ["Edge", "Weight", "State"], rows)];
}

/** @param {Run} run @param {Frame} frame @param {GraphNode[]} nodes in matrix order */
export function showFrame(run, frame, nodes) {
  part("run-text").textContent = frame.text;
  part("run-notes").textContent = run.notes.join(" ");
  part("pseudocode").replaceChildren(
    ...run.pseudocode.map((line, index) => el("li", index === frame.line ? { "aria-current": "step" } : {}, line)),
  );
  const tables = part("run-tables");
  tables.replaceChildren(
    ...(run.algorithm === "dijkstra" ? dijkstraTables(run, frame, nodes) : kruskalTables(run, frame)),
  );
  const current = tables.querySelector("[data-state=current]");
  if (!current) return;
  const [row, view] = [current.getBoundingClientRect(), tables.getBoundingClientRect()];
  if (row.top < view.top || row.bottom > view.bottom) tables.scrollTop += row.top - view.top - view.height / 2;
}
