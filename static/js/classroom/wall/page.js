/** The wall of all the students' boards. A worker has the socket and paints, so that the page stays smooth. */

import { ignoreSecondTaps } from "../../ink/second-taps.js";
import { enableControls } from "../../lib/controls.js";
import { pageConfig, part, setText } from "../../lib/dom.js";
import { paintingWorker } from "../../lib/palette.js";
import { headcount, look } from "../looking.js";
import { enableTeacherBar } from "../teacher.js";
import { keepClearOfBar, keepPlace } from "./place.js";
import { Rows } from "./rows.js";
import { Tile } from "./tile.js";

/**
 * @import { Listener, Message } from "../../live/socket.js"
 * @import { Seat, WallChange } from "../looking.js"
 * @import { Report, Request } from "./worker.js"
 */

const worker = startWorker();
const ask = (/** @type {Request} */ request) => worker?.postMessage(request);
const rows = new Rows(part("tiles"), (view) => ask({ view }));
/** By student. @type {Map<number, Tile>} */
let tiles = new Map();
/** @type {WallChange["state"]} */
let state = null;
/** @type {Tile | undefined} */
let projected;
let hasArrived = false;

/** Says so on the page if the browser cannot start the worker, or cannot run it. */
function startWorker() {
  const failed = () => void (part("unpainted").hidden = false);
  try {
    const started = paintingWorker(new URL("worker.js", import.meta.url));
    started.addEventListener("error", failed);
    return started;
  } catch {
    return failed();
  }
}

/** @param {Seat[]} changed @param {Report["moved"]} moved */
function seat(changed, moved) {
  for (const each of changed) {
    if (tiles.has(each.id)) tiles.get(each.id)?.label(each);
    else tiles.set(each.id, new Tile(each));
  }
  if (moved) {
    tiles = new Map(moved.order.map((id) => [id, /** @type {Tile} */ (tiles.get(id))]));
    part("nobody").hidden = tiles.size > 0;
    const elements = Array.from(tiles.values(), ({ element }) => element);
    rows.fill(elements, moved.strips);
  }
  const seats = Array.from(tiles.values(), (tile) => tile.seat);
  const offline = seats.filter(({ online }) => !online).length;
  setText(part("headcount"), headcount(seats) + (offline ? ` · ${offline} offline` : ""));
}

function showProjected() {
  projected?.element.classList.remove("projected");
  projected = tiles.get(state?.projected ?? 0);
  projected?.element.classList.add("projected");
  part("projecting").hidden = !projected;
  if (!projected) return;
  const naming = state?.named ? "with" : "without";
  part("projecting-text").textContent = `The projector shows the work of ${projected.seat.nickname}, ${naming} the name.`;
}

/** Has the worker open the socket. @param {string} path @param {Listener} listener */
function connect(path, listener) {
  worker?.addEventListener("message", (/** @type {MessageEvent<Report>} */ { data }) => {
    const { message, seats, moved, strip, lost } = data;
    state = message?.state ?? state;
    if (seats) seat(seats, moved);
    if (seats || message?.state) showProjected();
    if (strip) rows.show(strip);
    if (message) listener.message(message);
    if (lost !== undefined) listener.lost(lost);
  });
  for (const network of ["online", "offline"]) addEventListener(network, () => ask({ network }));
  ask({ path, exercise: pageConfig().exercise });
  return { send: (/** @type {Message} */ message) => ask({ message }) };
}

function answered() {
  part("unreachable").hidden = true;
  if (!hasArrived) keepPlace();
  hasArrived = true;
}

look(answered, () => (part("unreachable").hidden = false), connect);
keepClearOfBar(part("tiles"));
ignoreSecondTaps(part("tiles"));
enableControls();
enableTeacherBar();
