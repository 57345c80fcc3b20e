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
 * @property {boolean} in_matrix
 * @property {boolean} ranked
 * @typedef {object} Run
 * @property {string} algorithm
 * @property {string[]} pseudocode
 * @property {Record<string, string>} labels
 * @property {Step[]} steps each with only what it changed
 * @property {Table} table
 * @property {{queue?: string, order?: string, components?: string, total?: string}} headings
 * @property {string[]} notes
 * @typedef {Step & {changed: Set<string>, rewritten: (row: string, column: number) => boolean, since: number, groups: string[][],
 *   tints: Map<string, number>}} Frame
 *   The whole state. `changed` has the edges that the last step named, `rewritten` tells the cells that
 *   it altered, `groups` the node ids of each component, and `tints` a colour number for the nodes of each component
 *   that a step after the first has added to.
 */

const MAPPINGS = /** @type {const} */ (["nodes", "edges", "components", "tags", "rooms"]);

/** A number or a tag, with a proper minus. @param {string | number} value */
export const signed = (value) => String(value).replace(/(^|[ (])-(?=\d)/g, "$1−");

/** The state is kept after about this many changes, so that no step replays more. */
const KEPT_EVERY = 2000;

/** @typedef {Step & {grown: number[]}} Merged `grown` has the components in the order in which they first grew */

/** @param {Merged} state @returns {Merged} a copy that can be changed */
function copyOf(state) {
  const mappings = Object.fromEntries(MAPPINGS.map((name) => [name, { ...state[name] }]));
  return { ...state, ...mappings, cells: { ...state.cells }, order: [...state.order], grown: [...state.grown] };
}

/**
 * A row of cells is replaced and never changed, so copies of a state share those that stay.
 * @param {Merged} state @param {Step} step @param {boolean} first @returns {number} about how much it changed
 */
function merge(state, step, first) {
  let changes = 1;
  for (const name of MAPPINGS) {
    Object.assign(state[name], step[name]);
    changes += Object.keys(step[name]).length;
  }
  for (const [row, cells] of Object.entries(step.cells)) {
    state.cells[row] = { ...state.cells[row], ...cells };
    changes += Object.keys(cells).length;
  }
  state.order.push(...step.order);
  state.queue = step.queue ?? state.queue;
  state.total = step.total ?? state.total;
  if (!first) for (const each of new Set(Object.values(step.components))) if (!state.grown.includes(each)) state.grown.push(each);
  return changes;
}

/** The state at any step of one run, at a cost that does not grow with the step's number. */
export class Frames {
  #steps;
  /** States with the first `count` steps merged, in order. @type {{count: number, state: Merged}[]} */
  #kept;

  /** @param {Step[]} steps */
  constructor(steps) {
    this.#steps = steps;
    const mappings = { nodes: {}, edges: {}, components: {}, tags: {}, rooms: {}, cells: {} };
    this.#kept = [{ count: 0, state: { line: 0, text: "", queue: null, total: null, order: [], grown: [], ...mappings } }];
  }

  /** @param {number} index @returns {Frame} */
  at(index) {
    const [state, last] = [this.#before(index), this.#steps[index]];
    const old = { ...state.cells };
    merge(state, last, index === 0);
    /** @type {Map<number, string[]>} */
    const members = new Map();
    const tints = new Map();
    for (const [id, component] of Object.entries(state.components)) {
      members.set(component, [...(members.get(component) ?? []), id]);
      if (state.grown.includes(component)) tints.set(id, state.grown.indexOf(component));
    }
    const { line, text, residual, question } = last;
    /** @type {Frame["rewritten"]} */
    const rewritten = (row, column) => row in old && (state.cells[row][column] ?? "") !== (old[row][column] ?? "");
    const [changed, groups] = [new Set(Object.keys(last.edges)), [...members.values()]];
    return { ...state, line, text, residual, question, changed, rewritten, since: performance.now(), groups, tints };
  }

  /** @param {number} index */
  #before(index) {
    const kept = this.#kept.findLast(({ count }) => count <= index) ?? this.#kept[0];
    const state = copyOf(kept.state);
    for (let [count, changes] = [kept.count, 0]; count < index; ) {
      changes += merge(state, this.#steps[count], count++ === 0);
      if (changes < KEPT_EVERY) continue;
      this.#kept.push({ count, state: copyOf(state) });
      changes = 0;
    }
    return state;
  }
}
