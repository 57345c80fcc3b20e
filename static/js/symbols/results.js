/** The panel beside ink: the verdict, the candidates, and the reasons for the chosen one. */

import { button, counted, el, part } from "../lib/dom.js";
import { componentColour } from "./paint.js";
import { candidatePicture, inkPicture } from "./pictures.js";

/** @import { Candidate, Desk, Found } from "./desk.js" */

const UNSURE = 0.5;
const STROKES_LISTED = 6;
/** Failures that are no constraint of the description. */
const UNNAMED = ["Drawn", "Type", "Ends"];

/** @param {number} confidence */
function percent(confidence) {
  return confidence < 0.005 ? "<1%" : `${Math.round(confidence * 100)}%`;
}

/** A description is shown as it should be drawn, however little of it the ink has. @param {Desk} desk @param {Candidate} candidate */
function pictureOf(desk, candidate) {
  const ideal = desk.config.kind === "described" && desk.guides.peek(candidate.label)?.picture;
  return ideal ? inkPicture(ideal) : candidatePicture(candidate);
}

/** @param {number[]} strokes their indices */
function named(strokes) {
  if (strokes.length > STROKES_LISTED) return counted(strokes.length, "stroke");
  return `stroke${strokes.length > 1 ? "s" : ""} ${strokes.map((index) => index + 1).join(", ")}`;
}

/** @param {Desk} desk @param {Found} symbol */
function symbolButton(desk, symbol) {
  const [best] = symbol.unknown ? [] : symbol.candidates;
  const name = best?.name ?? "Unknown";
  const picture = best ? candidatePicture(best) : inkPicture(symbol.strokes.map((index) => desk.stroke(index) ?? []));
  const attributes = { "aria-label": name, title: name, "aria-pressed": String(symbol === desk.symbol) };
  return button(attributes, () => desk.pick(symbol, symbol.reading), picture);
}

/** @param {Desk} desk @param {Found} symbol @param {Candidate} candidate @param {number} rank */
function candidateRow(desk, symbol, candidate, rank) {
  const meter = el("span", { class: "meter" });
  meter.style.setProperty("--share", `${candidate.confidence * 100}%`);
  const row = button(
    { "aria-pressed": String(candidate === desk.readingOf(symbol)) },
    () => desk.pick(symbol, rank),
    pictureOf(desk, candidate),
    el("span", { class: "name" }, candidate.name),
    el("span", { class: "share" }, percent(candidate.confidence)),
    meter,
  );
  return el("li", {}, row);
}

/** @param {Desk} desk @returns {HTMLElement[]} */
function verdict(desk) {
  const { symbol, answer, sketch, pen } = desk;
  const candidate = desk.readingOf(symbol);
  const note = (/** @type {string} */ text) => el("p", { class: "caption" }, text);
  if (answer?.value.message) return [el("p", {}, answer.value.message)];
  if (!symbol) {
    if (sketch.connection === "offline") return [note("Keep drawing. It is read when the connection is back.")];
    return [note(pen.wet || sketch.outbox.events.length || !sketch.loaded ? "Reading…" : "This could not be read.")];
  }
  if (!candidate) {
    const nearest = symbol.candidates.length ? " The nearest are listed." : "";
    return [el("h2", {}, "Unknown"), note(`This ink is like nothing in the vocabulary.${nearest}`)];
  }
  const { name, sidc, confidence, failures = [], components = [] } = candidate;
  const described = desk.config.kind === "described";
  const reasons = failures.map(({ constraint, message }) =>
    el("li", {}, message, " ", note(UNNAMED.includes(constraint) ? "" : `Constraint: ${constraint}`)),
  );
  const unused = symbol.strokes.filter((index) => !components.some(({ strokes }) => strokes.includes(index)));
  if (described && unused.length) reasons.push(el("li", {}, `Not part of it: ${named(unused)}.`));
  const doubt = reasons.length && symbol.unknown ? "Near miss: " : confidence < UNSURE ? "Perhaps: " : "";
  return [
    el("h2", {}, doubt + name),
    ...(sidc ? [el("p", { class: "caption" }, "SIDC ", el("code", {}, sidc))] : []),
    ...(reasons.length ? [el("ul", { "aria-label": "What does not fit" }, ...reasons)] : []),
  ];
}

/** @param {Candidate} candidate @returns {HTMLElement[]} */
function cast({ components = [] }) {
  const rows = components.map(({ title, kind, strokes }, number) => {
    const swatch = el("span", { class: "swatch" });
    swatch.style.background = componentColour(number);
    const players = el("span", { class: "caption" }, [kind, named(strokes)].filter(Boolean).join(", "));
    return el("li", {}, swatch, el("b", {}, title), players);
  });
  if (!rows.length) return [];
  return [el("h3", {}, "Components"), el("ul", { class: "components", "aria-label": "Components" }, ...rows)];
}

/** A description's attributes, and how to draw it. @param {Desk} desk @param {Candidate} candidate @returns {HTMLElement[]} */
function about(desk, { label, attributes = {} }) {
  const guide = desk.config.kind === "described" && desk.guides.peek(label);
  if (!guide) return [];
  const facts = Object.entries(attributes).filter(([key]) => key !== "ATTR_SIDC");
  const rules = [`Parts: ${guide.parts}.`, ...guide.rules].map((rule) => el("li", {}, rule));
  const picture = guide.picture ? [inkPicture(guide.picture)] : [];
  return [
    ...facts.map(([key, value]) => el("p", { class: "caption" }, `${key}: ${value}`)),
    el("h3", {}, "How to draw it"),
    el("div", { class: "guide" }, ...picture, el("ul", { class: "caption" }, ...rules)),
  ];
}

/** Rebuilds a part of the panel. Focus stays on the button in the same place. @param {string} id @param {Node[]} nodes */
function fill(id, nodes) {
  const buttons = () => [...part(id).querySelectorAll("button")];
  const focused = buttons().findIndex((each) => each === document.activeElement);
  part(id).replaceChildren(...nodes);
  buttons()[focused]?.focus();
}

/** @param {Desk} desk */
export function showResults(desk) {
  const { symbols, symbol } = desk;
  const candidate = desk.readingOf(symbol);
  fill("symbols", symbols.length > 1 ? symbols.map((each) => symbolButton(desk, each)) : []);
  const [row, chosen] = [part("symbols"), part("symbols").querySelector('[aria-pressed="true"]')];
  if (chosen instanceof HTMLElement) row.scrollLeft = chosen.offsetLeft - (row.clientWidth - chosen.offsetWidth) / 2;
  fill("candidates", symbol?.candidates.map((each, rank) => candidateRow(desk, symbol, each, rank)) ?? []);
  fill("reasons", candidate ? [...cast(candidate), ...about(desk, candidate)] : []);
  // Screen readers repeat the verdict whenever it is rebuilt.
  const said = verdict(desk);
  if (said.map((each) => each.textContent).join("") !== part("verdict").textContent) fill("verdict", said);
  part("verdict").dataset.doubt = String(Boolean(symbol?.unknown));
}
