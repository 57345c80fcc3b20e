/** The note tools. They stay behind one button until they are first wanted, and are then all one tap away. */

import { boundsOf, distanceToBox } from "../../ink/geometry.js";
import { el, onClick, part } from "../../lib/dom.js";
import { toast } from "../../lib/toast.js";
import { extentOf } from "../picture.js";
import { shine } from "./laser.js";
import { PENS } from "./pens.js";
import { Typing } from "./typing.js";

/**
 * @import { Point } from "../../ink/geometry.js"
 * @import { Stroke } from "../../live/pen.js"
 * @import { Board } from "../board.js"
 * @import { Tapped, Tool, Tools } from "../tools.js"
 */

/** A tap this soon after a note's stroke, and within so many screen pixels of it, is a dot of the same writing. */
const [DOT_MS, DOT_REACH] = [1200, 30];
const INTRODUCTION = "Notes are never read. Tap a node or an edge with a note pen to colour it.";

/** A button that shows a pen's colour. @param {typeof PENS[number]} pen @param {Record<string, string>} attributes */
export function swatch({ colour, highlighter }, attributes) {
  const blot = el("span", { class: highlighter ? "blot flat" : "blot" });
  blot.style.background = colour;
  return el("button", { type: "button", class: "tool", title: attributes["aria-label"], ...attributes }, blot);
}

/** @param {Board} board @param {Tools} tools @param {typeof PENS[number]} kind @returns {Tool} */
function notePen(board, tools, { colour, width, highlighter }) {
  /** @type {Point[] | null} */
  let written = null;

  /** Colours a node or an edge, or takes its colour away. @param {Stroke} stroke @returns {Tapped} */
  function colours({ points: [tap], pointer }) {
    const goesOn = written && tap[2] - written[written.length - 1][2] < DOT_MS;
    if (written && goesOn && distanceToBox(tap, boundsOf(written)) * board.surface.scale < DOT_REACH) return "written";
    const target = tools.targetAt(tap, pointer);
    if (!target || target.part.kind === "unread") return "written";
    if (tools.picks(target)) return "used";
    const has = board.picture.colours.get(target.part.id) === colour;
    board.edit([{ type: "colour", items: [target.part.id], colour: has ? null : colour }]);
    return "used";
  }

  return {
    begin(press) {
      const pen = { colour, width: Number((width / board.surface.scale).toPrecision(3)), highlighter };
      const keep = (/** @type {Stroke} */ { id, points }, /** @type {string} */ group) => {
        written = points;
        board.edit([{ type: "note", id, points, pen }], group);
      };
      return tools.write(press, { tap: colours, keep }, pen);
    },
  };
}

/** @param {Typing} typing @param {Tools} tools @returns {Tool} */
function textTool(typing, tools) {
  return {
    begin: ({ point, pointer }) => {
      const wasTyping = typing.finish();
      return { move() {}, end: () => wasTyping || typing.open(point, tools.reachOf(pointer)), cancel() {} };
    },
    tap: (point, pointer) => typing.finish() || typing.open(point, tools.reachOf(pointer)),
  };
}

/** @param {Board} board @param {Tools} tools */
export function enableNotes(board, tools) {
  const [tray, opener] = [part("tray"), part("open-tray")];
  /** @type {Map<string, Tool>} */
  const inTray = new Map();
  PENS.forEach((pen, index) => {
    const label = `${pen.name} ${pen.highlighter ? "highlighter" : "pen"}`;
    const name = label.toLowerCase().replace(" ", "-");
    const attributes = { id: `tool-${name}`, "aria-label": label, "aria-keyshortcuts": String(index + 1) };
    part("tool-text").before(swatch(pen, attributes));
    inTray.set(name, notePen(board, tools, pen));
  });
  inTray.set("text", textTool(new Typing(board), tools));
  inTray.set("laser", { begin: ({ point }) => shine(board, point) });
  for (const [name, tool] of inTray) tools.add(name, tool);

  /** @param {boolean} open */
  function show(open) {
    const { surface, picture } = board;
    const opens = open && !surface.covered;
    tray.classList.toggle("open", open);
    surface.covered = tray.offsetHeight;
    const extent = opens && !board.wet() && extentOf(picture);
    if (extent && surface.shows(extent) && picture.nodes.some(isUnderTray)) surface.fit(extent, surface.scale);
  }

  /** @param {import("../graph.js").Node} node */
  function isUnderTray({ x, y }) {
    const [across, down] = board.surface.toScreen([x, y]);
    return down < tray.offsetTop + tray.offsetHeight && Math.abs(across - tray.offsetLeft) < tray.offsetWidth / 2;
  }

  let [last] = inTray.keys();
  let introduced = false;
  tools.addEventListener("choose", () => {
    const active = inTray.has(tools.chosen);
    opener.ariaPressed = String(active);
    if (!active) return;
    last = tools.chosen;
    show(true);
    if (!introduced && last.endsWith("pen")) toast(INTRODUCTION);
    introduced ||= last.endsWith("pen");
  });
  onClick("open-tray", () => {
    if (!inTray.has(tools.chosen)) return tools.choose(last);
    show(false);
    tools.choose("pen");
  });
}
