/** Fetches a run of the chosen algorithm whenever the graph changes, and plays it. */

import { clamp } from "../ink/geometry.js";
import { byId, icon, onClick, part, setEnabled } from "../lib/dom.js";
import { RequestError, get } from "../lib/http.js";
import { Frames } from "../run/frames.js";
import { RunTables } from "../run/tables.js";
import { HOW, Turn, meantBy } from "./turn.js";

/**
 * @import { Algorithm, Board, Input } from "./board.js"
 * @import { Edge, Part } from "./graph.js"
 * @import { Run } from "../run/frames.js"
 * @import { Standing } from "./turn.js"
 * @typedef {{source?: string, target?: string, word?: string, part?: string[], step?: number} & Standing} Position
 *   Where someone is in a run.
 */

const STEP_MS = 1600;
const TO_DRAW_ON = " To draw on, switch My turn off or take a note pen.";

export class Player {
  /** @type {Run | null} */
  run = null;
  #source = byId("source", HTMLSelectElement);
  #target = byId("target", HTMLSelectElement);
  #word = byId("word", HTMLInputElement);
  #fields = { source: this.#source, target: this.#target, word: this.#word };
  /** @type {RunTables | null} */
  #tables = null;
  #frames = new Frames([]);
  #speed = byId("speed", HTMLSelectElement);
  #slider = byId("step", HTMLInputElement);
  /** @type {Turn} */
  #turn = new Turn(() => (this.#turn.on ? this.#play(this.#index) : this.#jump(this.#index)));
  #index = 0;
  #timer = 0;
  /** What the run on show, or on its way, was asked for. */
  #asked = "";
  #listed = "";
  /** @type {Position | null} */
  #followed = null;
  /** The step at which the next run is to open. */
  #opensAt = 0;
  /** The step at which each run was left, for coming back to it after a selection or a look at the matrix. @type {Map<string, number>} */
  #left = new Map();
  /** The source and the target, while they are outside the selection. @type {Map<HTMLSelectElement, string>} */
  #outside = new Map();
  #board;

  /** @param {Board} board @param {(edge: Edge, label: boolean) => void} edit */
  constructor(board, edit) {
    this.#board = board;
    for (const type of ["graph", "subject", "options"]) board.addEventListener(type, () => this.#refresh());
    for (const select of [this.#source, this.#target]) select.addEventListener("change", () => this.#startAfresh());
    this.#word.addEventListener("input", () => this.#startAfresh());
    this.#word.addEventListener("keydown", ({ key }) => key === "Enter" && this.#word.blur());
    this.#slider.addEventListener("input", () => this.#jump(this.#slider.valueAsNumber));
    onClick("run-first", () => this.#jump(0));
    onClick("run-back", () => this.#jump(this.#index - 1));
    onClick("run-forward", () => this.#jump(this.#index + 1));
    onClick("run-last", () => this.#jump(Infinity));
    onClick("run-play", () =>
      this.#timer ? this.#jump(this.#index) : this.#play(this.#atEnd() ? 0 : this.#index + 1),
    );
    onClick("run-fix", () => {
      const edge = board.find(board.blamed ?? "");
      if (edge?.kind === "edge") edit(edge, board.algorithm?.weighs || board.subject.automaton);
    });
    this.#refresh();
  }

  /** The step on show, if the run is worked out in the matrix. */
  get matrixFrame() {
    return this.run?.table.in_matrix ? this.#board.frame : null;
  }

  /** Whether a run has been asked for, and has neither come nor been refused. */
  get isAwaited() {
    return Boolean(this.#asked) && !this.run && Boolean(part("run-error").hidden);
  }

  /** What names the run, to the server. @returns {Record<string, string>} */
  get query() {
    const given = this.#takes.map((input) => [input, this.#fields[input].value]);
    const { options, part: nodes } = this.#board;
    return { algorithm: options.panel, ...Object.fromEntries(given), ...(nodes.length > 0 && { part: nodes.join() }) };
  }

  /** @returns {Position} */
  get position() {
    const given = this.#takes.map((input) => [input, this.#fields[input].value || undefined]);
    const nodes = this.#board.part;
    return {
      ...Object.fromEntries(given),
      ...(nodes.length > 0 && { part: nodes }),
      step: this.run ? this.#index : this.#opensAt,
      ...this.#turn.standing,
    };
  }

  /** @returns {Input[]} */
  get #takes() {
    return this.#board.algorithm?.takes ?? [];
  }

  /** Takes up a run where an earlier page left it. @param {Position} position */
  resume({ source = "", target = "", word = "", part: nodes = [], step = 0 }) {
    if (nodes.length) this.#board.select(nodes);
    this.#listNodes();
    [this.#source.value, this.#target.value, this.#word.value, this.#opensAt] = [source, target, word, step];
    this.#startAfresh();
  }

  /** Shows what someone else's player does. @param {Position} position */
  follow(position) {
    const before = this.#followed;
    this.#followed = position;
    this.#turn.on = Boolean(position.turn);
    this.#board.followedPart = position.part ?? [];
    this.#board.recompose();
    this.#refresh();
    const isNews = before?.turn !== position.turn || before?.verdict !== position.verdict;
    if (isNews || this.#index !== (position.step ?? 0)) this.#jump(position.step ?? 0);
  }

  /** Whether the run has a use for a tap on a part, which it then makes. @param {Part} tapped */
  takesTap(tapped) {
    if (part("panel-run").hidden || tapped.kind === "unread") return false;
    if (this.asking) {
      this.#guess(tapped.id);
      return true;
    }
    if (this.#followed || !this.#board.subject.labels.has(tapped.id) || !this.#takes.includes("source")) return false;
    this.#pick(tapped.id);
    return true;
  }

  /** Whether the panel asks for a tap on the drawing, so that one with any pen is meant for it. */
  get waitsForTap() {
    const lacks = this.#board.algorithm?.needs.some((input) => input !== "word" && !this.#fields[input].value);
    return Boolean(lacks || this.#turn.question);
  }

  /** Whether it is the user's turn, so that the pen answers and does not draw. */
  get asking() {
    return Boolean(this.run) && this.#turn.on && !part("my-turn").hidden && !part("panel-run").hidden && !this.#atEnd();
  }

  /** Takes a stroke as the answer to the question. @param {import("../ink/geometry.js").Point[]} stroke */
  answer(stroke) {
    const { question } = this.#turn;
    if (!question) return this.#skip();
    const id = meantBy(stroke, question.kind, this.#board);
    if (id) this.#guess(id);
    else this.#turn.say(HOW[question.kind] + (this.#board.config.readOnly ? "" : TO_DRAW_ON));
  }

  /** Someone who follows a run gets a verdict of their own, and the run stays where it is. @param {string} id */
  async #guess(id) {
    if (!this.#turn.question) return this.#skip();
    const next = this.#index + 1;
    const query = { ...this.query, step: String(next), guess: id };
    await this.#turn.judge(this.#board.config.urls.run, query, () => this.#followed || this.#play(next));
    this.#board.dispatchEvent(new Event("verdict"));
  }

  /** Goes on to the next question, or else to the end. A guess at a question that is not yet on show is not judged. */
  #skip() {
    if (this.#followed || !this.run) return;
    const asked = this.run.steps.findIndex(({ question }, index) => question && index > this.#index);
    this.#jump(asked < 0 ? Infinity : asked - 1);
  }

  /** The first tap chooses the source, the second the target, and the third starts again. @param {string} id */
  #pick(id) {
    const again = !this.#source.value || this.#target.value || !this.#takes.includes("target");
    if (again) this.#source.value = id;
    else if (id === this.#source.value) this.#source.value = "";
    this.#target.value = again || !this.#source.value ? "" : id;
    this.#startAfresh();
  }

  #startAfresh() {
    this.#outside.clear();
    this.#left.clear();
    this.#refresh();
  }

  #listNodes() {
    const { nodes, labels } = this.#board.subject;
    const listed = JSON.stringify([...labels]);
    if (listed === this.#listed) return;
    this.#listed = listed;
    for (const select of [this.#source, this.#target]) {
      const chosen = select.value || (this.#outside.get(select) ?? "");
      this.#outside.set(select, labels.has(chosen) ? "" : chosen);
      select.replaceChildren(select.options[0], ...nodes.map(({ id, label }) => new Option(label, id)));
      select.value = labels.has(chosen) ? chosen : "";
    }
  }

  /** @param {Algorithm} algorithm */
  #showFields({ needs, takes }) {
    this.#listNodes();
    part("run-ends").hidden = takes.length === 0;
    this.#source.options[0].text = needs.includes("source") ? "Choose" : "First node";
    this.#target.options[0].text = needs.includes("target") ? "Choose" : "All";
    for (const input of /** @type {Input[]} */ (Object.keys(this.#fields))) {
      this.#fields[input].parentElement?.toggleAttribute("hidden", !takes.includes(input));
      if (this.#followed) this.#fields[input].value = this.#followed[input] ?? "";
    }
  }

  async #refresh() {
    const { subject: graph, sketch, algorithm } = this.#board;
    if (!algorithm) return this.#ask("");
    this.#showFields(algorithm);
    part("run-part").hidden = !this.#board.part.length;
    if (!graph.nodes.length) return this.#ask("", "Draw a graph, and the algorithm runs on it here.");
    const { needs, takes } = algorithm;
    if (needs.includes("source") && !this.#source.value) {
      const next = needs.includes("target") ? " Then tap the target." : " Then, if you like, tap a target.";
      return this.#ask("", `Tap the source node.${takes.includes("target") ? next : ""}`);
    }
    if (needs.includes("target") && !this.#target.value) return this.#ask("", "Tap the target node.");
    const roles = graph.nodes.map(({ start_from, accepting }) => [Boolean(start_from), accepting]);
    const edges = graph.edges.map((edge) => [edge.id, edge.source, edge.target, edge.directed, edge.weight, edge.text]);
    const asked = JSON.stringify([this.query, this.#listed, graph.directed, graph.weighted, roles, edges]);
    if (asked === this.#asked) return;
    if (sketch.connection !== "online") return this.#ask("", "The algorithm will run when the connection is back.");
    if (sketch.outbox.events.length && !sketch.delay) return this.#ask(""); // More changes are on their way.
    const left = this.#left.get(asked);
    this.#ask(asked);
    try {
      const run = await (await get(this.#board.config.urls.run, this.query)).json();
      if (asked !== this.#asked) return;
      this.run = run;
      this.#tables = new RunTables(run, !run.table.in_matrix);
      this.#frames = new Frames(run.steps);
      part("my-turn").hidden = !this.run?.steps.some(({ question }) => question);
      this.#jump(this.#followed ? (this.#followed.step ?? 0) : this.#opensAt || (left ?? 0));
      this.#opensAt = 0;
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      if (asked === this.#asked) this.#fail(error);
    }
  }

  /** Takes the old run down. @param {string} asked @param {string} [prompt] */
  #ask(asked, prompt = "") {
    part("run-prompt").textContent = prompt;
    if (!asked && !this.#asked && !this.run && part("run-error").hidden) return;
    this.#asked = asked;
    this.run = this.#board.frame = null;
    this.#turn.offer(null);
    this.#turn.say("");
    this.#pause();
    part("run-view").hidden = part("run-error").hidden = true;
    this.#board.blame(null);
    this.#board.dispatchEvent(new Event("step"));
  }

  /** @param {RequestError} error */
  #fail({ message, details }) {
    if (!details.message) this.#asked = ""; // Not the algorithm's own refusal, so worth asking again.
    part("run-error").hidden = false;
    part("run-error-text").textContent = message;
    part("run-fix").textContent = this.#board.algorithm?.weighs ? "Fix the weight" : "Fix the edge";
    part("run-fix").hidden = !details.edge || this.#board.config.readOnly;
    this.#board.blame(details.edge ?? null);
  }

  #atEnd() {
    return this.#index + 1 === this.run?.steps.length;
  }

  /** @param {number} index */
  #jump(index) {
    this.#pause();
    this.#turn.say(this.#followed?.verdict ?? "", this.#followed?.correct);
    this.#show(index);
  }

  /** @param {number} index */
  #play(index) {
    this.#show(index);
    if (this.#atEnd() || this.#turn.question) return this.#pause();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#play(this.#index + 1), STEP_MS / Number(this.#speed.value));
    this.#labelPlay("Pause");
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#labelPlay("Play");
  }

  /** @param {"Play" | "Pause"} label */
  #labelPlay(label) {
    const button = part("run-play");
    if (button.ariaLabel === label) return;
    button.ariaLabel = label;
    button.replaceChildren(icon(label.toLowerCase()));
  }

  /** @param {number} index */
  #show(index) {
    const { run } = this;
    if (!run) return;
    const last = run.steps.length - 1;
    this.#index = clamp(index, 0, last);
    this.#left.set(this.#asked, this.#index);
    part("run-view").hidden = false;
    this.#slider.max = String(last);
    this.#slider.valueAsNumber = this.#index;
    part("run-count").textContent = `${this.#index + 1} / ${last + 1}`;
    for (const id of ["run-first", "run-back"]) setEnabled(id, this.#index > 0);
    for (const id of ["run-forward", "run-last"]) setEnabled(id, this.#index < last);
    this.#turn.offer(run.steps[this.#index + 1]?.question, this.asking && !this.#followed);
    this.#board.frame = this.#frames.at(this.#index);
    this.#tables?.show(this.#board.frame);
    this.#board.surface.invalidate();
    this.#board.dispatchEvent(new Event("step"));
  }
}
