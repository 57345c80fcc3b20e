/**
 * A run of an algorithm (recognition/graphs/algorithms/steps.py), and its state at any step.
 * The modules of this folder import nothing, since an exported replay page holds them too.
 */

/**
 * @typedef {"idle" | "current" | "tentative" | "settled" | "rejected" | "path"} State
 * @typedef {{text: string, kind: "node" | "edge"}} Question
 * @typedef {object} Step
 * @property {number} line
 * @property {string} text
 * @property {Record<string, State>} nodes
 * @property {Record<string, State>} edges
 * @property {string[] | null} queue
 * @property {Record<string, number>} components
 * @property {number | null} total
 * @property {Record<string, Record<number, string | number>>} cells
 * @property {Record<string, string>} tags
 * @property {string[]} order
 * @property {Record<string, number[]>} rooms
 * @property {string[]} [residual]
 * @property {Question} [question]
 * @typedef {object} Table
 * @property {string} title
 * @property {string} corner
 * @property {Record<string, string>} rows
 * @property {string[]} columns
 * @property {Partial<Record<State, string>>} states
 * @property {boolean} grid
 * @property {boolean} ranked
 * @typedef {object} Run
 * @property {string} algorithm
 * @property {string[]} pseudocode
 * @property {Record<string, string>} labels
 * @property {Step[]} steps each with only what it changed
 * @property {Table} table
 * @property {{queue?: string, order?: string, components?: string, total?: string}} headings
 * @property {string[]} notes
 * @typedef {Step & {changed: Set<string>, rewritten: Set<string>, since: number, groups: string[][],
 *   tints: Map<string, number>}} Frame
 *   The whole state. `changed` has the edges that the last step named, `rewritten` the "column row" of each cell that
 *   it altered, `groups` the node ids of each component, and `tints` a colour number for the nodes of each component
 *   that a step after the first has added to.
 */

const MAPPINGS = /** @type {const} */ (["nodes", "edges", "components", "tags", "rooms"]);

/** A number or a tag, with a proper minus. @param {string | number} value */
export const signed = (value) => String(value).replace(/^-(?=[\d.]+$)/, "−");

/** @param {Pick<Run, "steps">} run @param {number} index @returns {Frame} */
export function frameAt(run, index) {
  const last = run.steps[index];
  /** @type {Step} */
  const state = { ...last, nodes: {}, edges: {}, components: {}, tags: {}, rooms: {}, cells: {}, order: [] };
  /** A component keeps the colour that it got when it first grew. @type {Set<number>} */
  const grown = new Set();
  const rewritten = new Set();
  for (const step of run.steps.slice(0, index + 1)) {
    for (const name of MAPPINGS) Object.assign(state[name], step[name]);
    for (const [row, cells] of Object.entries(step.cells)) {
      const before = state.cells[row];
      for (const [column, cell] of step === last && before ? Object.entries(cells) : [])
        if (cell !== (before[Number(column)] ?? "")) rewritten.add(`${column} ${row}`);
      state.cells[row] = Object.assign(before ?? {}, cells);
    }
    state.order.push(...step.order);
    state.queue = step.queue ?? state.queue;
    state.total = step.total ?? state.total;
    if (step !== run.steps[0]) for (const component of Object.values(step.components)) grown.add(component);
  }
  /** @type {Map<number, string[]>} */
  const members = new Map();
  const tints = new Map();
  for (const [id, component] of Object.entries(state.components)) {
    members.set(component, [...(members.get(component) ?? []), id]);
    if (grown.has(component)) tints.set(id, [...grown].indexOf(component));
  }
  const changed = new Set(Object.keys(last.edges));
  return { ...state, changed, rewritten, since: performance.now(), groups: [...members.values()], tints };
}
