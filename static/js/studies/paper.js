/** A trial's canvas where ink stays as it is drawn. It does not pan or zoom, so points are in screen pixels. */

import { drawStroke } from "../ink/draw.js";
import { boxOf } from "../ink/geometry.js";
import { Pointers } from "../ink/pointers.js";
import { Surface } from "../ink/surface.js";
import { colour, onClick, part, setPressed } from "../lib/dom.js";
import { Pen } from "../live/pen.js";
import { Sketch } from "../live/sketch.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @import { Canvas } from "./trial.js"
 */

/** @param {{socket: string}} config @param {HTMLCanvasElement} element @returns {Canvas} */
export function open(config, element) {
  const sketch = new Sketch(config.socket);
  const ink = colour("ink");
  /** @type {Map<string, Point[]>} */
  let strokes = new Map();

  const surface = new Surface(element, (context) => {
    for (const points of strokes.values()) drawStroke(context, points, ink, surface.scale);
    if (pen.wet) drawStroke(context, pen.wet, ink, surface.scale);
  });
  const pen = new Pen(sketch, surface, (stroke, group) => sketch.add([stroke], group));
  const pointers = new Pointers(
    surface,
    {
      begin: (press) => (press.eraser ? null : pen.begin(press)),
      palms: () => setPressed("finger", pointers.fingerDraws),
    },
    false,
  );
  onClick("finger", () => pointers.chooseFinger(!pointers.fingerDraws));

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
    part("reading").textContent = (strokes.size > 0 && sketch.items.get("answer")?.value) || "";
    surface.invalidate();
  }

  sketch.addEventListener("change", update);
  surface.addEventListener("resize", keepInView);
  update();
  return { sketch, strokeIds: () => [...strokes.keys()] };
}
