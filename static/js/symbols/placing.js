/** Puts ready-made ink on the canvas: a picture from the gallery, or a sketch from a file. */

import { between, boxOf, distance } from "../ink/geometry.js";
import { byId, onClick } from "../lib/dom.js";
import { RequestError, post } from "../lib/http.js";
import { toast } from "../lib/toast.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @import { Desk } from "./desk.js"
 */

/** How much of the canvas's shorter side the ink takes, which leaves room for its name. */
const SHARE = 0.55;
/** Between the new ink and the old, as a share of the new ink's size. */
const GAP = 0.5;
/** Between the points of a drawn picture, in its own units. */
const STEP = 2;
const SEVERAL_SYMBOLS = ["shapes", "coa"];

/**
 * The ink goes beside what is there. A canvas that holds one symbol is cleared in the same undoable step.
 * @param {Desk} desk @param {Point[][]} strokes
 */
function place(desk, strokes) {
  const { surface, sketch, ink, config } = desk;
  const box = boxOf(strokes.flat());
  const beside = ink.size > 0 && SEVERAL_SYMBOLS.includes(config.kind);
  // Not by the zoom: each symbol that is added zooms the view out, and the next would be larger.
  const size = SHARE * Math.min(surface.width, surface.height);
  const scale = size / (Math.max(box.right - box.left, box.bottom - box.top) || 1);
  const old = beside ? boxOf([...ink.values()].flat()) : null;
  const [x, y] = old
    ? [old.right + GAP * size + size / 2, (old.top + old.bottom) / 2]
    : surface.toPlane([surface.width / 2, surface.height / 2]);
  const moved = (/** @type {Point} */ [px, py, ...rest]) => [
    x + (px - (box.left + box.right) / 2) * scale,
    y + (py - (box.top + box.bottom) / 2) * scale,
    ...rest,
  ];
  sketch.add([
    ...(ink.size && !beside ? [{ type: "erase", strokes: [...ink.keys()] }] : []),
    ...strokes.map((points) => ({ type: "stroke", points: points.map(moved), pointer: "file" })),
  ]);
  if (!beside) surface.zoom(1 / surface.scale);
  desk.fit();
}

/** Points all along the stroke, as a pen gives them. @param {Point[]} corners */
function filledIn(corners) {
  return corners.flatMap((corner, index) => {
    const from = corners[index - 1] ?? corner;
    const steps = Math.max(1, Math.round(distance(from, corner) / STEP));
    return Array.from({ length: steps }, (_, step) => between(from, corner, (step + 1) / steps));
  });
}

/** @param {Desk} desk @param {Point[][]} picture */
export function drawPicture(desk, picture) {
  place(desk, picture.map(filledIn));
}

/** @param {Desk} desk @param {File} file */
async function open(desk, file) {
  const { urls, csrf } = desk.config;
  const form = new FormData();
  form.set("file", file);
  form.set("choice", "1");
  /** @type {{events: {type: string, points: Point[]}[], notes: string[]}} */
  const { events, notes } = await post(urls.open, csrf, form);
  const strokes = events.filter(({ type }) => type === "stroke").map(({ points }) => points);
  if (!strokes.length) return toast(`${file.name} holds no ink.`);
  place(desk, strokes);
  if (notes.length) toast(notes.join(" "));
}

/** @param {Desk} desk */
export function enableOpening(desk) {
  const picker = byId("open-file", HTMLInputElement);
  for (const id of ["open", "menu-open"]) onClick(id, () => picker.click());
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    byId("menu", HTMLDialogElement).close();
    if (!file) return;
    open(desk, file).catch((error) => {
      if (!(error instanceof RequestError)) throw error;
      toast(error.message);
    });
  });
}
