/** Copies of the selection, which can be put on the same page or on another. */

import { boxOf, centreOf, grown, meet, shifted } from "../../ink/geometry.js";
import { colour } from "../../lib/palette.js";
import { newId } from "../../live/history.js";
import { boxesOf } from "../picture.js";

/**
 * @import { Box, Point } from "../../ink/geometry.js"
 * @import { Draft } from "../../live/sketch.js"
 * @import { Board } from "../board.js"
 * @import { Edge, Node } from "../graph.js"
 * @import { Note } from "../notes/notes.js"
 * @import { Chosen } from "../picture.js"
 * @typedef {{nodes: Node[], edges: Edge[], notes: Note[], colours: Map<string, string | undefined>, box: Box,
 *   unit: number}} Clip
 */

/** Unread ink is copied as notes of this width, in screen pixels, so that no reader makes anything of the copy. */
const INK_WIDTH = 3;
const LONGEST_NAME = 40;

/** @param {Board} board with no move unanswered @param {Chosen} selection @returns {Clip} */
export function clipOf({ graph, picture, surface }, selection) {
  const ids = new Set([...selection.nodes, ...selection.notes]);
  const pen = { colour: colour("ink"), width: INK_WIDTH / surface.scale, highlighter: false };
  /** @type {Note[]} */
  const ink = selection.strokes.map((id) => ({ type: "note", id, points: picture.ink.get(id)?.points ?? [], pen }));
  return {
    nodes: graph.nodes.filter(({ id }) => ids.has(id)),
    edges: graph.edges.filter(({ source, target }) => ids.has(source) && ids.has(target)),
    notes: [...ink, ...picture.notes.filter(({ id }) => ids.has(id))],
    colours: new Map(picture.colours),
    box: boxOf(selection.path),
    unit: picture.unit,
  };
}

/** The first free place to the right of one. @param {Board} board @param {Clip} clip @param {Point} offset */
function freeOffset({ picture }, { box, unit }, [dx, dy]) {
  const taken = boxesOf(picture);
  for (;;) {
    const at = { left: box.left + dx, top: box.top + dy, right: box.right + dx, bottom: box.bottom + dy };
    const inTheWay = taken.filter((other) => meet(grown(other, unit / 4), at));
    if (!inTheWay.length) return [dx, dy];
    dx += inTheWay.reduce((right, other) => Math.max(right, other.right), at.left) + unit / 2 - at.left;
  }
}

/** The event for a clip's graph. A name that is taken gets a prime. @param {Board} board @param {Clip} clip @param {Point} offset */
function placing({ graph }, { nodes, edges, unit }, offset) {
  const move = (/** @type {Point | null | undefined} */ point) => point && shifted([point], offset)[0];
  const taken = new Set(graph.labels.values());
  const rows = new Map(nodes.map(({ id }, index) => [id, index]));
  /** @param {Node} node */
  function freeName({ label }) {
    while (taken.has(label)) label += "'";
    taken.add(label);
    return label.length > LONGEST_NAME ? "" : label;
  }
  return {
    type: "place",
    radius: unit,
    nodes: nodes.map((node) => ({
      label: freeName(node),
      x: node.x + offset[0],
      y: node.y + offset[1],
      shape: node.shape,
      radii: [node.rx, node.ry].map((radius) => radius || unit / 100),
      label_at: move(node.label_at),
      start: Boolean(node.start_from),
      accepting: node.accepting,
    })),
    edges: edges.map(({ source, target, directed, weight, text, dashed, path, weight_at }) => ({
      ...{ source: rows.get(source), target: rows.get(target), directed, weight, text, dashed },
      ...{ path: shifted(path, offset), weight_at: move(weight_at) },
    })),
  };
}

/**
 * Puts a copy on the page as one undoable step, and selects it.
 * @param {Board} board @param {Clip} clip @param {Point} [centre] where it is wanted; by default beside its original
 */
export function paste(board, clip, centre = centreOf(clip.box)) {
  const [x, y] = centreOf(clip.box);
  const [group, offset] = [newId(), freeOffset(board, clip, [centre[0] - x, centre[1] - y])];
  /** @type {Draft[]} */
  const drafts = clip.nodes.length ? [placing(board, clip, offset)] : [];
  // The server names a placed graph's items after its event.
  /** @type {Map<string, string>} */
  const copies = new Map([
    ...clip.nodes.map(({ id }, index) => /** @type {const} */ ([id, `n:${group}_0-n${index}`])),
    ...clip.edges.map(({ id }, index) => /** @type {const} */ ([id, `e:${group}_0-e${index}`])),
  ]);
  for (const note of clip.notes) {
    const id = `${group}_${drafts.length}`;
    const [left, top] = note.type === "typed" ? [note.x + offset[0], note.y + offset[1]] : [];
    drafts.push({
      ...note,
      id,
      ...(note.type === "typed" ? { x: left, y: top } : { points: shifted(note.points, offset) }),
    });
    copies.set(note.id, id);
  }
  for (const paint of new Set(clip.colours.values())) {
    const items = [...copies].flatMap(([id, copy]) => (paint && clip.colours.get(id) === paint ? [copy] : []));
    if (items.length) drafts.push({ type: "colour", items, colour: paint });
  }
  board.edit(drafts, group);
  board.select([...copies.values()]);
  const { left, top, right, bottom } = clip.box;
  board.bringIntoView(
    boxOf(
      shifted(
        [
          [left, top],
          [right, bottom],
        ],
        offset,
      ),
    ),
  );
}
