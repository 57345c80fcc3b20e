/** The wall of all the students' boards. */

import { enableControls } from "../lib/controls.js";
import { pageConfig, part } from "../lib/dom.js";
import { History } from "../live/history.js";
import { Items } from "../live/items.js";
import { headcount, look } from "./looking.js";
import { markedFrame } from "../exercises/marks.js";
import { enableTeacherBar } from "./teacher.js";
import { Tile } from "./tile.js";

/**
 * @import { BoardChange, Seat, WallChange } from "./looking.js"
 * @import { Drawing } from "./tile.js"
 */

const { exercise } = pageConfig();
/** By student. @type {Map<number, Tile>} */
const tiles = new Map();
/** By board. @type {Map<string | null, Drawing>} */
const drawings = new Map();
/** @type {WallChange["state"]} */
let state = null;

/** @param {Seat[]} seats @returns {Set<Tile>} those that now show something else */
function seat(seats) {
  const moved = new Set();
  const [ids, boards] = [new Set(seats.map(({ id }) => id)), new Set(seats.map(({ board }) => board))];
  for (const [id, tile] of tiles) if (!ids.has(id) && tiles.delete(id)) tile.remove();
  for (const board of drawings.keys()) if (!boards.has(board)) drawings.delete(board);
  let there = part("tiles").firstElementChild;
  for (const each of seats) {
    const known = tiles.get(each.id);
    const tile = known ?? new Tile(each);
    if (known?.seat.board !== each.board || known.seat.marks.join() !== each.marks.join()) moved.add(tile);
    if (JSON.stringify(tile.seat) !== JSON.stringify(each)) tile.label(each);
    tiles.set(each.id, tile);
    if (there === tile.element) there = there.nextElementSibling;
    else part("tiles").insertBefore(tile.element, there);
  }
  part("nobody").hidden = seats.length > 0;
  const offline = seats.filter(({ online }) => !online).length;
  part("headcount").textContent = headcount(seats) + (offline ? ` · ${offline} offline` : "");
  return moved;
}

/** @param {string} board @param {BoardChange} change */
function update(board, { put, drop, ink, notes }) {
  const drawing = drawings.get(board) ?? { items: new Items(), history: new History([]), ink: new Map() };
  drawing.items.patch(put, drop);
  for (const event of notes) if (!drawing.history.get(event.id)) drawing.history.add(event);
  for (const [id, points] of Object.entries(ink)) drawing.ink.set(id, points);
  drawings.set(board, drawing);
}

function showProjected() {
  const shown = tiles.get(state?.projected ?? 0);
  for (const tile of tiles.values()) tile.element.classList.toggle("projected", tile === shown);
  part("projecting").hidden = !shown;
  const naming = state?.named ? "with" : "without";
  part("projecting-text").textContent = `The projector shows the work of ${shown?.seat.nickname}, ${naming} the name.`;
}

look(
  (change, fresh) => {
    if (fresh) drawings.clear();
    const moved = change.seats && seat(change.seats);
    for (const [board, changed] of Object.entries(change.boards)) update(board, changed);
    for (const tile of tiles.values()) {
      const { board, marks } = tile.seat;
      if (!moved?.has(tile) && !change.boards[board ?? ""]) continue;
      tile.draw(drawings.get(board), () => exercise && markedFrame(exercise, marks));
    }
    state = change.state ?? state;
    if (change.state || change.seats) showProjected();
    part("unreachable").hidden = true;
  },
  () => (part("unreachable").hidden = false),
);
enableControls();
enableTeacherBar();
