/** A whole study on one page, so that it goes on without a network. The server hears of each step when it can. */

import { enableControls } from "../../lib/controls.js";
import { byId, counted, el, onClick, pageConfig, part } from "../../lib/dom.js";
import { forgetOnLeaving } from "../../lib/private.js";
import { enableShortcuts } from "../../lib/shortcuts.js";
import { toast } from "../../lib/toast.js";
import { Courier } from "./courier.js";
import { display } from "./device.js";
import { Log } from "./log.js";
import * as paper from "./paper.js";
import { fetchAhead, pictureAt } from "./pictures.js";
import { after, countAt, distanceTo, trialAt } from "./route.js";
import { settle, swallowSecondTaps } from "./settling.js";
import { openSheet } from "./sheet.js";
import { TrialScreen } from "./trial.js";

/** @import { Place, Script, Trial } from "./route.js" */

/** @type {Script & Place} */
const script = pageConfig();
const graph = script.trials.some(({ recogniser }) => recogniser === "graph") ? await import("./graph.js") : paper;
const courier = new Courier(script.urls.step);
const length = script.stages.length + script.trials.length;

/** @type {Place} */
let place = { passed: script.passed, position: script.position };
/** @type {TrialScreen | null} */
let screen = null;
/** @type {Log | null} */
let log = null;

/** Puts a template in the page's `main`. @param {string} id */
function mount(id) {
  screen?.close();
  screen = null;
  const main = /** @type {HTMLElement} */ (byId(id, HTMLTemplateElement).content.firstElementChild?.cloneNode(true));
  document.querySelector("main")?.replaceWith(main);
  for (const name of ["workspace", "trial"]) document.body.classList.toggle(name, id.startsWith("trial"));
  part("status").replaceWith(el("p", { id: "status", class: "status idle" }));
  part("clock").replaceChildren();
  scrollTo(0, 0);
  main.querySelector("h1")?.focus({ preventScroll: true });
  settle(main);
  enableControls(main);
}

/** The first place from here on whose step is still to take. @param {Place} from @returns {Place} */
function untaken({ passed, position }) {
  let next = { passed, position };
  while (courier.has(next)) next = after(script, next);
  return next;
}

/** @param {Place} next */
function moveTo(next) {
  log?.discard();
  log = null;
  place = untaken(next);
  part("count").textContent = distanceTo(place) < length ? countAt(script, place) : "";
  Object.assign(part("progress"), { max: length, value: distanceTo(place) });
}

function show() {
  const trial = trialAt(script, place);
  if (trial) return showTrial(trial);
  if (distanceTo(place) >= length) return courier.waiting.length ? mount("sending") : location.reload();
  mount(`stage-${place.passed + 1}`);
  const own = (log = new Log(courier.shelf, place));
  openSheet(own, () => {
    courier.add({ ...place, step: "next", log: own.endedBy("next"), answers: own.answers });
    moveTo(after(script, place));
    show();
  });
}

/** Its clock starts only when its picture is there. @param {Trial} trial */
async function showTrial(trial) {
  const [here, { text, picture }] = [place, script.prompts[trial.prompt]];
  mount("loading");
  const image = picture && (await pictureAt(picture));
  if (here !== place) return;
  const isBoard = trial.recogniser === "graph";
  mount(isBoard ? "trial-board" : "trial-paper");
  part("prompt").textContent = text;
  if (image) part("prompt").after(image);
  document.querySelector("main")?.classList.toggle("pictured", Boolean(image));
  for (const name of document.querySelectorAll(".next-name")) {
    name.textContent = distanceTo(place) + 1 === length ? "Finish" : "Next";
  }
  const socket = `${script.urls.sockets}${place.position}/`;
  const canvas = (isBoard ? graph : paper).open({ ...script.board, socket }, byId("canvas", HTMLCanvasElement));
  const setting = { feedback: trial.recogniser !== "none", needsPen: script.needsPen, person: script.urls.step };
  log = new Log(courier.shelf, place);
  const own = (screen = new TrialScreen(canvas, { ...script.stages[trial.stage - 1], ...setting }, log));
  own.addEventListener("leave", (event) => {
    const step = { ...place, ...(/** @type {CustomEvent} */ (event).detail), socket, screen: display() };
    if (step.step === "back") goBack(own, step);
    else goOn(own, step);
  });
  // The page then says what happened: the study closed, or they went on or withdrew in another tab.
  own.addEventListener("elsewhere", () => location.reload());
  showDelivery();
}

/** @param {TrialScreen} left @param {import("./courier.js").Step} step */
function goOn(left, step) {
  left.close();
  screen = null;
  courier.add(step, left.sketch);
  moveTo(after(script, place));
  if (step.step !== "timeout") return void show();
  // The pen may still be moving, and must not begin the next trial.
  mount("time-up");
  onClick("go-on", show);
}

/** An earlier trial's ink is on the server, so this alone needs the network. @param {TrialScreen} left @param {import("./courier.js").Step} step */
async function goBack(left, step) {
  left.freeze(true);
  const receipt = (await left.sketch.flushed()) ? await courier.post(step) : null;
  if (!receipt) {
    toast("Going back needs the connection. Your drawing is kept on this device.");
    return left.freeze(false);
  }
  left.sketch.close();
  moveTo(receipt.place);
  show();
}

function showDelivery() {
  const { waiting, stalled, durable } = courier;
  const trials = waiting.filter(({ socket }) => socket).length;
  const kept = `${trials ? counted(trials, "trial") : "Progress"} kept on this device`;
  part("unsent").textContent = stalled && waiting.length ? `${kept}${durable ? "" : ". Keep this page open"}` : "";
  document.body.classList.toggle("stalled", stalled);
  if (!screen) return;
  screen.behind = waiting.length > 0;
  screen.showState();
}

courier.addEventListener("change", showDelivery);
courier.addEventListener("shut", () => location.reload());
courier.addEventListener("receipt", (event) => {
  const receipt = /** @type {CustomEvent} */ (event).detail;
  if (receipt.message) toast(receipt.message);
  const differs = distanceTo(untaken(receipt.place)) !== distanceTo(place);
  if (differs) {
    screen?.sketch.close();
    log?.setAside();
    log = null;
    moveTo(receipt.place);
  }
  if (differs || (!courier.waiting.length && document.getElementById("unsent-end"))) show();
});
part("leaving").addEventListener("click", (event) => {
  if (navigator.onLine) return;
  // The browser's error page would take the study's place, with no way back until the network returns.
  event.preventDefault();
  toast("That needs the connection. You can stop here, and do it later with your link.");
});
addEventListener("beforeunload", (event) => courier.durable || event.preventDefault());

forgetOnLeaving();
enableShortcuts();
swallowSecondTaps();
moveTo(place);
show();
courier.deliver();
fetchAhead(script.trials.slice(place.position - 1).map(({ prompt }) => script.prompts[prompt].picture));
