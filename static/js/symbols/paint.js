/** Paints the ink, the parts that its strokes play, and over it each symbol's clean drawing and name. */

import { drawStroke, trace } from "../ink/draw.js";
import { boxOf, clamp } from "../ink/geometry.js";
import { colour } from "../lib/palette.js";

/**
 * @import { Box } from "../ink/geometry.js"
 * @import { Candidate, Desk, Found } from "./desk.js"
 */

// In screen pixels.
const CLEAN_WIDTH = 2.25;
const HALO_WIDTH = 13;
const DASHES = [9, 7];
const NAME_SIZE = 13;
const NAME_LINE = 17;
const NAME_GAP = 14;
const NAME_WIDTH = 200;
const COMPONENT_COLOURS = 6;
/** The height of a capital, as a share of the font's size. */
export const CAPITAL_HEIGHT = 0.72;
const FONT = "system-ui, sans-serif";

/** @param {number} index */
export const componentColour = (index) => colour(`component-${index % COMPONENT_COLOURS}`);

/** @param {CanvasRenderingContext2D} context @param {Desk} desk */
export function paint(context, desk) {
  const { scale } = desk.surface;
  const { symbols } = desk;
  const shown = desk.readingOf(desk.symbol);
  const drawnOver = symbols.filter((symbol) => desk.readingOf(symbol)?.lines && !symbol.unknown);
  const faded = new Set(drawnOver.flatMap(({ strokes }) => strokes.map((index) => desk.stroke(index))));
  const [ink, faint] = [colour("ink"), colour("faint")];

  if (shown) paintComponents(context, desk, shown);
  for (const [id, points] of desk.ink) {
    if (!desk.erasing.has(id)) drawStroke(context, points, faded.has(points) ? faint : ink, scale);
  }
  for (const symbol of symbols) {
    const reading = desk.readingOf(symbol);
    if (reading) paintClean(context, reading, colour(symbol.unknown ? "doubt" : "accent"), scale);
  }
  /** @type {Box[]} */
  const names = [];
  for (const symbol of symbols) paintName(context, desk, symbol, names);
  for (const { points } of desk.sketch.remote.values()) drawStroke(context, points, ink, scale);
  if (desk.pen.wet) drawStroke(context, desk.pen.wet, ink, scale);
}

/**
 * A stroke that plays several components gets a band of each colour.
 * @param {CanvasRenderingContext2D} context @param {Desk} desk @param {Candidate} candidate
 */
function paintComponents(context, desk, { components = [] }) {
  components.forEach((component, number) => {
    context.strokeStyle = componentColour(number);
    for (const index of component.strokes) {
      const later = components.slice(number + 1).filter(({ strokes }) => strokes.includes(index)).length;
      context.lineWidth = (HALO_WIDTH * (1 + later / 2)) / desk.surface.scale;
      trace(context, desk.stroke(index) ?? []);
      context.stroke();
    }
  });
}

/** @param {CanvasRenderingContext2D} context @param {Candidate} candidate @param {string} tint @param {number} scale */
function paintClean(context, { lines = [], captions = [] }, tint, scale) {
  context.strokeStyle = context.fillStyle = tint;
  context.lineWidth = CLEAN_WIDTH / scale;
  for (const { points, style } of lines) {
    context.setLineDash(style === "dashed" ? DASHES.map((length) => length / scale) : []);
    trace(context, points);
    if (style === "filled") context.fill();
    context.stroke();
  }
  context.setLineDash([]);
  Object.assign(context, { textAlign: "center", textBaseline: "alphabetic" });
  for (const { text, x, y, size } of captions) {
    context.font = `200 ${size / CAPITAL_HEIGHT}px ${FONT}`;
    context.fillText(text, x, y + size / 2);
  }
}

/** @param {CanvasRenderingContext2D} context @param {string} text @returns {string[]} */
function wrapped(context, text) {
  const rows = [""];
  for (const word of text.split(" ")) {
    const longer = `${rows[rows.length - 1]} ${word}`.trim();
    if (longer !== word && context.measureText(longer).width > NAME_WIDTH) rows.push(word);
    else rows[rows.length - 1] = longer;
  }
  return rows;
}

/**
 * Under the symbol, and under any of the `names` already there, which it joins.
 * @param {CanvasRenderingContext2D} context @param {Desk} desk @param {Found} symbol @param {Box[]} names
 */
function paintName(context, desk, symbol, names) {
  const { surface } = desk;
  const reading = desk.readingOf(symbol);
  const strokes = symbol.strokes.map((index) => desk.stroke(index) ?? []);
  if (desk.pen.wet && strokes.includes(desk.pen.wet)) return;
  const box = surface.boxOnScreen(boxOf([...strokes, ...(reading?.lines ?? []).map(({ points }) => points)].flat()));
  if (box.right < 0 || box.left > surface.width) return;
  context.save();
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.font = `600 ${NAME_SIZE}px ${FONT}`;
  const name = reading ? `${reading.name}${symbol.unknown ? "?" : ""}` : "Unknown";
  const rows = [...wrapped(context, name), ...(reading?.sidc ? [reading.sidc] : [])];
  const half = Math.max(...rows.map((row) => context.measureText(row).width)) / 2 + NAME_GAP / 2;
  const x = clamp((box.left + box.right) / 2, half, surface.width - half);
  const height = rows.length * NAME_LINE + NAME_GAP;
  const above = box.bottom + height > surface.height && box.top > height && box.top < surface.height;
  const tall = rows.length * NAME_LINE;
  let top = above ? box.top - height : box.bottom + NAME_GAP;
  for (const other of names.sort((a, b) => a.top - b.top)) {
    if (other.left < x + half && x - half < other.right && other.top < top + tall) top = Math.max(top, other.bottom);
  }
  names.push({ left: x - half, right: x + half, top, bottom: top + tall });
  Object.assign(context, { textAlign: "center", textBaseline: "top", lineWidth: 4, strokeStyle: colour("paper") });
  context.fillStyle = colour(symbol.unknown ? "doubt-ink" : symbol === desk.symbol ? "accent" : "muted");
  rows.forEach((row, number) => {
    context.strokeText(row, x, top + number * NAME_LINE);
    context.fillText(row, x, top + number * NAME_LINE);
  });
  context.restore();
}
