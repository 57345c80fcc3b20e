/** The page on which strokes are lassoed and labelled. Nothing is stored until the reviewer saves it. */

import { drawStroke } from "../ink/draw.js";
import { boxOf, distanceToLine } from "../ink/geometry.js";
import { Surface } from "../ink/surface.js";
import { button, byId, counted, el, onClick, pageConfig, part, setEnabled } from "../lib/dom.js";
import { colour } from "../lib/palette.js";
import { get, post, RequestError } from "../lib/http.js";
import { enableShortcuts } from "../lib/shortcuts.js";
import { Grouping } from "./grouping.js";
import { Lasso } from "./lasso.js";

/** @import { Point } from "../ink/geometry.js" */

const TINTS = ["#0b62b0", "#b3350b", "#00785a", "#8a3ea8", "#845200", "#b0286e", "#2b7088"];
const MOST_BUTTONS = 9;
const LARGEST_FIT = 2;
const TAG_PIXELS = 12;
const FAINT = colour("faint");

const config = pageConfig();
/** @type {Map<number, Point[]>} */
const strokes = new Map(config.strokes.entries());
const grouping = new Grouping(config.groups ?? []);
const surface = new Surface(byId("canvas", HTMLCanvasElement), paint);
const lasso = new Lasso(surface, () => strokes, tap);
const field = byId("label", HTMLInputElement);
/** What the server has, and what it proposed. Leaving with either loses nothing. */
let [saved, proposed] = [config.groups, grouping.groups];

const labels = () => [...new Set([...grouping.groups.map(({ label }) => label), ...config.labels])];
const tintOf = (/** @type {number} */ place) => TINTS[place % TINTS.length];

/** Where a group's label stands: high up, and near its middle. @param {Point[]} points */
function peakOf(points) {
  const { left, right } = boxOf(points);
  const depth = (/** @type {Point} */ [x, y]) => 2 * y + Math.abs(x - (left + right) / 2);
  return points.reduce((peak, point) => (depth(point) < depth(peak) ? point : peak));
}

/** @param {CanvasRenderingContext2D} context */
function paint(context) {
  const { scale } = surface;
  for (const points of strokes.values()) drawStroke(context, points, FAINT, scale);
  context.font = `600 ${TAG_PIXELS / scale}px system-ui, sans-serif`;
  grouping.groups.forEach(({ label, strokes: own, spans }, place) => {
    const ink = own.map((index, at) => config.strokes[index].slice(...(spans?.[at] ?? [])));
    const [x, y] = peakOf(ink.flat());
    Object.assign(context, { fillStyle: tintOf(place), textAlign: "center" });
    context.fillText(label, x, y - TAG_PIXELS / 2 / scale);
    for (const points of ink) drawStroke(context, points, tintOf(place), scale);
  });
}

/** The first tap takes a stroke's whole group. Later ones add a stroke, or take it out. @param {Point} point @param {number} reach */
function tap(point, reach) {
  const [gap, index] = [...strokes]
    .map(([index, points]) => [distanceToLine(point, points), index])
    .reduce((nearest, each) => (each[0] < nearest[0] ? each : nearest));
  const { picked } = lasso;
  if (gap > reach) lasso.pick([]);
  else if (picked.includes(index)) lasso.pick(picked.filter((each) => each !== index));
  else if (picked.length) lasso.pick([...picked, index]);
  else lasso.pick(grouping.groups.find((group) => group.strokes.includes(index))?.strokes ?? [index]);
}

function showPicked() {
  const { picked } = lasso;
  const group = grouping.find(picked);
  part("picked-count").textContent = picked.length
    ? `Label for ${counted(picked.length, "stroke")}`
    : "Lasso some strokes, or tap them, to label them.";
  for (const control of part("naming").querySelectorAll("input, button")) {
    control.toggleAttribute("disabled", !picked.length);
  }
  part("groups")
    .querySelectorAll("button")
    .forEach((row, place) => row.setAttribute("aria-pressed", String(grouping.groups[place] === group)));
  field.value = group?.label ?? "";
  // On a tablet the keyboard would cover the sketch.
  if (picked.length && matchMedia("(pointer: fine)").matches) field.select();
}

function showGroups() {
  const { groups } = grouping;
  const loose = strokes.size - new Set(groups.flatMap((group) => group.strokes)).size;
  part("summary").textContent =
    `${counted(groups.length, "group")}${loose ? `, and ${counted(loose, "stroke")} in none` : ""}`;
  const rows = groups.map(({ label, strokes: own }, place) => {
    const name = el("b", {}, label);
    name.style.color = tintOf(place);
    return el(
      "li",
      {},
      button({ class: "quiet" }, () => lasso.pick(own), name, counted(own.length, "stroke")),
    );
  });
  part("groups").replaceChildren(...rows);
  part("known").replaceChildren(
    ...labels()
      .slice(0, MOST_BUTTONS)
      .sort()
      .map((label) => button({}, () => name(label), label)),
  );
  part("labels").replaceChildren(...labels().map((value) => el("option", { value })));
  setEnabled("undo", grouping.past.length > 0);
  setEnabled("redo", grouping.future.length > 0);
  showStatus();
  lasso.pick([]);
  surface.invalidate();
}

function showStatus() {
  const isSaved = grouping.groups === saved;
  const isProposal = grouping.groups === proposed && proposed.length > 0;
  part("status").dataset.state = isSaved ? "saved" : "saving";
  part("status").textContent = isSaved ? "Saved" : isProposal ? "Proposed, not saved" : "Not saved";
}

/** @param {string} label */
function name(label) {
  if (label && lasso.picked.length) grouping.name(lasso.picked, label);
}

/** One request at a time. @param {() => Promise<void>} action */
async function act(action) {
  const enable = (/** @type {boolean} */ on) => ["propose", "save", "save-next"].forEach((id) => setEnabled(id, on));
  enable(false);
  part("problem").textContent = "";
  try {
    await action();
  } catch (error) {
    const signedOut = "You are signed out. Sign in again in another tab, and try once more.";
    part("problem").textContent = error instanceof RequestError ? error.message : signedOut;
  }
  enable(true);
  showStatus();
}

async function propose() {
  const before = grouping.groups;
  part("status").textContent = "Reading…";
  const response = await get(config.urls.proposal, { recogniser: byId("recogniser", HTMLSelectElement).value });
  const { groups } = await response.json();
  if (grouping.groups !== before) return; // the reviewer has begun without it
  if (!groups.length) throw new RequestError("That recogniser knows none of this ink. Try another, or begin by hand.");
  grouping.set((proposed = groups));
}

async function save() {
  if (field.value.trim() !== (grouping.find(lasso.picked)?.label ?? "")) name(field.value.trim());
  const { groups } = grouping;
  config.seen = (await post(config.urls.save, config.csrf, { groups, seen: config.seen })).seen;
  saved = groups;
}

function fit() {
  surface.fit(boxOf(config.strokes.flat()), LARGEST_FIT);
}

part("naming").addEventListener("submit", (event) => {
  event.preventDefault();
  name(field.value.trim());
});
onClick("ungroup", () => grouping.ungroup(lasso.picked));
onClick("undo", () => grouping.undo());
onClick("redo", () => grouping.redo());
onClick("fit", fit);
onClick("propose", () => act(propose));
onClick("save", () => act(save));
// The second half of a double click would save the next sketch's proposal unseen.
onClick("save-next", ({ detail }) => detail < 2 && act(() => save().then(() => location.assign(config.urls.next))));
addEventListener("keydown", ({ key }) => key === "Escape" && lasso.pick([]));
addEventListener("beforeunload", (event) => [saved, proposed].includes(grouping.groups) || event.preventDefault());
lasso.addEventListener("change", showPicked);
grouping.addEventListener("change", showGroups);
surface.addEventListener("resize", fit);
enableShortcuts();
fit();
showGroups();
if (!config.groups) act(propose);
