/** The wall's worker: has the socket and every board, tells the page what has changed, and paints the rows near the view. */

import { markedFrame } from "../../exercises/marks.js";
import { same } from "../../lib/memo.js";
import { Socket } from "../../live/socket.js";
import { Miniature } from "./miniature.js";

/**
 * @import { Exercise } from "../../exercises/marks.js"
 * @import { Message } from "../../live/socket.js"
 * @import { Seat, WallChange } from "../looking.js"
 * @import { Layout, Strip, View } from "./rows.js"
 * @typedef {{path: string, exercise: Exercise | null} | {message: Message} | {network: string} | {view: View}} Request
 *   Opens the socket, sends on it, passes on an event that Chromium does not give to workers, or asks for strips.
 * @typedef {object} Report
 * @property {Message} [message] of the server, without its seats and boards
 * @property {number | null} [lost] the socket has been, with this code
 * @property {Seat[]} [seats] those that have changed
 * @property {{order: number[], strips: Strip[]}} [moved] the students' ids and every strip, if their order has changed
 * @property {Strip} [strip]
 */

/** @type {Socket | undefined} */
let socket;
/** @type {Exercise | null} */
let exercise = null;
/** @type {View | undefined} */
let view;
/** @type {Seat[] | undefined} */
let seats;
/** @type {Map<string | null, Miniature>} */
const boards = new Map();
/** The boards that a new connection has yet to send from their beginning. @type {Set<string | null>} */
let outdated = new Set();
/** The pictures that are up to date, by student. @type {Map<number, OffscreenCanvas>} */
const pictures = new Map();
/** The rows whose strips the page has, up to date. @type {Set<number>} */
let shown = new Set();

/** @param {Report} report */
function tell(report) {
  const strips = report.strip ? [report.strip] : (report.moved?.strips ?? []);
  postMessage(report, { transfer: strips.map(({ picture }) => picture) });
}

/** Kept in ordinary memory, which a tablet does not take away from a hidden page. @param {OffscreenCanvas} canvas */
const contextOf = (canvas) =>
  /** @type {CanvasRenderingContext2D} */ (/** @type {unknown} */ (canvas.getContext("2d", { willReadFrequently: true })));

/** @param {number} row @param {Layout} layout */
const seatsIn = (row, { lefts }) => seats?.slice(row * lefts.length, (row + 1) * lefts.length) ?? [];

/** @param {Seat} seat @param {Layout} layout */
function pictureOf({ id, board, marks }, layout) {
  let picture = pictures.get(id);
  if (!picture) {
    pictures.set(id, (picture = new OffscreenCanvas(layout.width, layout.height)));
    const context = contextOf(picture);
    boards.get(board)?.paint(context, layout, exercise ? markedFrame(exercise, marks) : null);
  }
  return picture;
}

/** Paints what the page lacks, from the middle of the view outwards. @returns {Generator<Strip>} */
function* newStrips() {
  if (!view?.layout.width || !view.layout.height) return;
  const { layout, near, middle } = view;
  for (const row of [...near].sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle))) {
    const students = seatsIn(row, layout);
    if (shown.has(row) && students.every(({ id }) => pictures.has(id))) continue;
    const strip = new OffscreenCanvas(Math.max(...layout.lefts) + layout.width, layout.height);
    const context = contextOf(strip);
    students.forEach((seat, column) => context.drawImage(pictureOf(seat, layout), layout.lefts[column], 0));
    shown.add(row);
    yield { row, layout, picture: strip.transferToImageBitmap() };
  }
}

function sendStrips() {
  for (const strip of newStrips()) tell({ strip });
}

/** @param {View} next */
function look(next) {
  const isAsBefore = same(next.layout, view?.layout);
  shown = new Set(next.near.filter((row) => isAsBefore && shown.has(row)));
  const kept = new Set([...shown].flatMap((row) => seatsIn(row, next.layout)).map(({ id }) => id));
  for (const id of pictures.keys()) if (!kept.has(id)) pictures.delete(id);
  view = next;
  sendStrips();
}

/** @param {Seat[]} next */
function seat(next) {
  const before = new Map(seats?.map((each) => [each.id, each]));
  const [order, inUse] = [next.map(({ id }) => id), new Set(next.map(({ board }) => board))];
  const hasMoved = !seats || !same(order, [...before.keys()]);
  seats = next;
  for (const board of boards.keys()) if (!inUse.has(board)) boards.delete(board);
  for (const { id, board, marks } of next) {
    if (board !== before.get(id)?.board || !same(marks, before.get(id)?.marks)) pictures.delete(id);
  }
  return { changed: next.filter((each) => !same(each, before.get(each.id))), order: hasMoved ? order : undefined };
}

/** @param {Message & Partial<WallChange>} answer */
function read({ seats: next, boards: changes = {}, ...message }) {
  const { changed, order } = next ? seat(next) : {};
  for (const [id, change] of Object.entries(changes)) {
    if (outdated.delete(id) || !boards.has(id)) boards.set(id, new Miniature());
    boards.get(id)?.apply(change);
  }
  for (const { id, board } of seats ?? []) if (board && board in changes) pictures.delete(id);
  if (order) shown.clear();
  tell({ message, seats: changed, moved: order && { order, strips: [...newStrips()] } });
  sendStrips();
}

/** @param {number | null} code */
function lost(code) {
  outdated = new Set(boards.keys());
  tell({ lost: code });
}

addEventListener("message", (/** @type {MessageEvent<Request>} */ { data }) => {
  if ("view" in data) look(data.view);
  else if ("message" in data) socket?.send(data.message);
  else if ("network" in data) dispatchEvent(new Event(data.network));
  else [socket, exercise] = [new Socket(data.path, { message: read, lost }), data.exercise];
});
