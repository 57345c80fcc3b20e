/** Which notes lie on nodes and edges, and so go along when those are dragged. */

import { between, centreOf, clamp, cornersOf, distance, distanceToBox, distanceToLine } from "../../ink/geometry.js";
import { boundsOf, grown, meet, sizeOf, unionOf } from "../../ink/geometry.js";
import { spanOf } from "../picture.js";
import { boxOfNote } from "./notes.js";

/**
 * @import { Box, Point } from "../../ink/geometry.js"
 * @import { Edge, Node } from "../graph.js"
 * @import { Picture } from "../picture.js"
 * @import { Carried, Note } from "./notes.js"
 */

// Lengths are in units: usual node radii.
/** A note this near a node, an edge or its weight is on it. */
const NEAR = 0.7;
/** Strokes up to this size, written one after the other and this close, are one word. */
const [LETTER, LETTER_GAP] = [1.6, 0.6];
/** Anything larger is about more than one node or edge: a sentence, a cut, a ring round several. */
const LARGEST = 5;
/** A long stroke with this share of its points on the graph traces it. */
const TRACING = 0.85;

/** @param {Note[]} notes @param {number} unit @returns {{notes: Note[], box: Box}[]} */
function wordsOf(notes, unit) {
  const isLetter = (/** @type {Note} */ note) => note.type === "note" && sizeOf(boxOfNote(note)) < LETTER * unit;
  /** @type {{notes: Note[], box: Box}[]} */
  const words = [];
  for (const note of notes) {
    const [word, box] = [words.at(-1), boxOfNote(note)];
    if (word && isLetter(note) && isLetter(word.notes[0]) && meet(grown(box, LETTER_GAP * unit), word.box)) {
      word.notes.push(note);
      word.box = unionOf([word.box, box]);
    } else {
      words.push({ notes: [note], box });
    }
  }
  return words;
}

/** How far a point is outside a node, or from an edge. @param {Node | Edge} part @param {Point} point */
function gapTo(part, point) {
  if (part.kind === "node") return Math.max(0, distance(point, [part.x, part.y]) - Math.max(part.rx, part.ry));
  return distanceToLine(point, part.path);
}

/** The same for all that a box covers. @param {Node | Edge} part @param {Box} box */
function gapToBox(part, box) {
  if (part.kind === "node") return distanceToBox([part.x, part.y], box) - Math.max(part.rx, part.ry);
  const [[left, top], [right, bottom]] = cornersOf(box);
  const corners = [[left, top], [right, top], [right, bottom], [left, bottom], centreOf(box)];
  return Math.min(distanceToBox(part.weight_at, box), ...corners.map((corner) => gapTo(part, corner)));
}

/** @template T @param {T[]} things at least one @param {(thing: T) => number} measure */
const least = (things, measure) => things.reduce((best, thing) => (measure(thing) < measure(best) ? thing : best));

/**
 * How far each note goes when some nodes are dragged: all the way on those, and part of it on their edges.
 * @param {Picture} picture @param {Set<string>} moving ids of nodes, and of notes that go all the way in any case
 * @returns {Carried[]}
 */
export function ridersOf(picture, moving) {
  const { unit } = picture;
  /** @param {Node | Edge} part @param {Point} point */
  function shareAt(part, [x, y]) {
    if (part.kind === "node") return Number(moving.has(part.id));
    const [first, last] = [part.source, part.target].map((id) => Number(moving.has(id)));
    const [[ax, ay], [bx, by]] = [part.path[0], part.path[part.path.length - 1]];
    const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2 || 1);
    return Math.round(1000 * between([first, 0], [last, 0], clamp(along, 0, 1))[0]) / 1000;
  }

  /** @param {{notes: Note[], box: Box}} word @param {(Node | Edge)[]} near @returns {number[]} */
  function sharesOf({ notes: [note, ...others], box }, near) {
    const [centre, size] = [centreOf(box), sizeOf(box)];
    const nearestTo = (/** @type {Point} */ point) => least(near, (part) => gapTo(part, point));
    const part = nearestTo(centre);
    const isRoundIt = part.kind === "node" && !gapTo(part, centre) && size < LARGEST * Math.max(part.rx, part.ry, unit);
    if (note.type === "note" && !others.length && !isRoundIt && sizeOf(boundsOf(note.points)) > LETTER * unit) {
      const parts = note.points.map(nearestTo);
      const on = note.points.filter((point, index) => gapTo(parts[index], point) < NEAR * unit);
      if (on.length > TRACING * parts.length) return note.points.map((point, index) => shareAt(parts[index], point));
    }
    const isOnIt = isRoundIt || (size < LARGEST * unit && near.some((each) => gapToBox(each, box) < NEAR * unit));
    const node = near.find((each) => each.kind === "node" && gapToBox(each, box) < (NEAR * unit) / 2);
    return [isOnIt ? shareAt(isRoundIt ? part : (node ?? part), centre) : 0];
  }

  const parts = [...picture.nodes, ...picture.edges].map((part) => ({ part, box: grown(spanOf(picture, part), unit) }));
  const moves = (/** @type {Node | Edge} */ part) =>
    part.kind === "node" ? moving.has(part.id) : moving.has(part.source) || moving.has(part.target);
  const affected = parts.filter(({ part }) => moves(part));
  const whole = picture.notes.flatMap(({ id }) => (moving.has(id) ? [id] : []));
  /** @type {Carried[]} */
  const riders = [];
  for (const word of wordsOf(
    picture.notes.filter(({ id }) => !moving.has(id)),
    unit,
  )) {
    if (!affected.some(({ box }) => meet(box, word.box))) continue;
    const shares = sharesOf(
      word,
      parts.flatMap(({ part, box }) => (meet(box, word.box) ? [part] : [])),
    );
    const ids = word.notes.map(({ id }) => id);
    if (shares.every((share) => share === 1)) whole.push(...ids);
    else if (shares.some(Boolean)) riders.push({ ids, shares });
  }
  return whole.length ? [{ ids: whole, shares: [1] }, ...riders] : riders;
}
