/** A trial's canvas where ink stays as it is drawn. It does not pan or zoom, so points are in screen pixels. */

import { drawStroke } from "../../ink/draw.js";
import { between, boxOf, distance, passes } from "../../ink/geometry.js";
import { Pointers } from "../../ink/pointers.js";
import { Surface } from "../../ink/surface.js";
import { onClick, part, setPressed } from "../../lib/dom.js";
import { colour } from "../../lib/palette.js";
import { Pen } from "../../live/pen.js";
import { Sketch } from "../../live/sketch.js";

/**
 * @import { Point } from "../../ink/geometry.js"
 * @import { Canvas } from "./trial.js"
 */

/** In screen pixels. */
const ERASER_RADIUS = 10;

/** @param {{socket: string}} config @param {HTMLCanvasElement} element @returns {Canvas} */
export function open(config, element) {
  const sketch = new Sketch(config.socket);
  const reading = part("reading");
  const ink = colour("ink");
  /** @type {Map<string, Point[]>} */
  let strokes = new Map();
  /** What the eraser has touched, while it is still down. @type {Set<string>} */
  const erasing = new Set();

  const surface = new Surface(element, (context) => {
    for (const [id, points] of strokes) if (!erasing.has(id)) drawStroke(context, points, ink, surface.scale);
    if (pen.wet) drawStroke(context, pen.wet, ink, surface.scale);
  });
  const pen = new Pen(sketch, surface, (stroke, group) => sketch.add([stroke], group));
  const pointers = new Pointers(
    surface,
    {
      begin: (press) => (press.eraser || element.dataset.tool === "eraser" ? erase(press.point) : pen.begin(press)),
      palms: () => setPressed("finger", pointers.fingerDraws),
    },
    false,
  );
  onClick("finger", () => pointers.chooseFinger(!pointers.fingerDraws));

  const tools = ["pen", "eraser"];
  for (const tool of tools) {
    onClick(`tool-${tool}`, () => {
      element.dataset.tool = tool;
      for (const each of tools) setPressed(`tool-${each}`, each === tool);
    });
  }

  /** Takes whole strokes. @param {Point} from @returns {import("../../ink/pointers.js").Gesture} */
  function erase(from) {
    const reach = ERASER_RADIUS / surface.scale;
    const sweep = (/** @type {Point} */ to) => {
      const steps = Math.max(1, Math.ceil(distance(from, to) / reach));
      const spots = Array.from({ length: steps }, (_, step) => between(from, to, (step + 1) / steps));
      for (const [id, line] of strokes) if (spots.some((spot) => passes(line, spot, reach))) erasing.add(id);
      from = to;
      surface.invalidate();
    };
    const lift = () => {
      erasing.clear();
      surface.invalidate();
    };
    sweep(from);
    return {
      move: (points) => sweep(points[points.length - 1]),
      end: () => {
        if (erasing.size) sketch.add([{ type: "erase", strokes: [...erasing] }]);
        lift();
      },
      cancel: lift,
    };
  }

  /** For ink that was drawn on a larger screen, or before the tablet was turned. */
  function keepInView() {
    const box = strokes.size > 0 && boxOf([...strokes.values()].flat());
    if (box && !surface.shows(box)) surface.fit(box, 1);
  }

  let arrived = false;
  function update() {
    strokes = new Map();
    for (const event of sketch.history.active) {
      if (event.type === "stroke") strokes.set(event.id, event.points);
      else if (event.type === "erase") for (const id of event.strokes) strokes.delete(id);
    }
    if (!arrived && !pen.wet) keepInView();
    arrived = sketch.loaded;
    reading.textContent = (strokes.size > 0 && sketch.items.get("answer")?.value) || "";
    surface.invalidate();
  }

  sketch.addEventListener("change", update);
  surface.addEventListener("resize", keepInView);
  update();
  return { sketch, strokeIds: () => [...strokes.keys()] };
}
