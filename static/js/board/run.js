/** A run of an algorithm (recognition/graphs/algorithms/steps.py), and its state at any step. */

/**
 * @typedef {"idle" | "current" | "tentative" | "settled" | "rejected" | "path"} State
 * @typedef {object} Step
 * @property {number} line
 * @property {string} text
 * @property {Record<string, State>} nodes
 * @property {Record<string, State>} edges
 * @property {Record<string, {distance: number | null, via: string | null}>} distances
 * @property {string[] | null} queue
 * @property {Record<string, number>} components
 * @property {number | null} total
 * @typedef {object} Run
 * @property {"dijkstra" | "kruskal"} algorithm
 * @property {string[]} pseudocode
 * @property {Record<string, string>} labels
 * @property {Step[]} steps each with only what it changed
 * @property {string[]} notes
 * @property {{id: string, name: string, weight: number}[]} sorted_edges
 * @typedef {Step & {changed: Set<string>, since: number, groups: string[][], tints: Map<string, number>}} Frame
 *   The whole state. `changed` has the ids that the last step named, `groups` the node ids of each component, and
 *   `tints` a colour number for each node that is not alone in its component.
 */

/** @param {Pick<Run, "steps">} run @param {number} index @returns {Frame} */
export function frameAt(run, index) {
  const last = run.steps[index];
  /** @type {Step} */
  const state = { ...last, nodes: {}, edges: {}, distances: {}, queue: null, components: {} };
  /** A component keeps the colour that it got when it first grew. @type {Set<number>} */
  const grown = new Set();
  for (const step of run.steps.slice(0, index + 1)) {
    Object.assign(state.nodes, step.nodes);
    Object.assign(state.edges, step.edges);
    Object.assign(state.distances, step.distances);
    Object.assign(state.components, step.components);
    state.queue = step.queue ?? state.queue;
    if (step !== run.steps[0]) for (const component of Object.values(step.components)) grown.add(component);
  }
  /** @type {Map<number, string[]>} */
  const members = new Map();
  const tints = new Map();
  for (const [id, component] of Object.entries(state.components)) {
    members.set(component, [...(members.get(component) ?? []), id]);
    if (grown.has(component)) tints.set(id, [...grown].indexOf(component));
  }
  const changed = new Set([...Object.keys(last.edges), ...Object.keys(last.distances)]);
  return { ...state, changed, since: performance.now(), groups: [...members.values()], tints };
}
