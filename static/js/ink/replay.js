/** Plays a sketch back at the speed that it was drawn, with a cursor on its plots. */

import { drawStroke } from "./draw.js";
import { byId, onClick, pageConfig, part } from "../lib/dom.js";
import { enableShortcuts } from "../lib/shortcuts.js";

const MARGIN = 24;
const PLOT_WIDTH = 1000;
const TO_COME_OPACITY = 0.12;

/** A point is x, y, milliseconds and perhaps pressure. @type {{strokes: number[][][], duration: number}} */
const { strokes, duration } = pageConfig();
const canvas = byId("replay", HTMLCanvasElement);
const slider = byId("time", HTMLInputElement);
const [across, down] = [0, 1].map((axis) => {
  const values = strokes.flat().map((point) => point[axis]);
  const low = values.reduce((a, b) => Math.min(a, b), Infinity);
  const high = values.reduce((a, b) => Math.max(a, b), -Infinity);
  return { middle: (low + high) / 2, size: high - low };
});
let frame = 0;

function paint() {
  const time = slider.valueAsNumber;
  const { clientWidth: width, clientHeight: height } = canvas;
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const context = canvas.getContext("2d");
  if (!context) return;
  context.scale(devicePixelRatio, devicePixelRatio);
  context.lineCap = context.lineJoin = "round";
  const fit = Math.min((width - 2 * MARGIN) / across.size, (height - 2 * MARGIN) / down.size);
  const scale = Number.isFinite(fit) ? fit : 1;
  const { color } = getComputedStyle(canvas);
  for (const stroke of strokes) {
    const points = stroke.map(([x, y, ...rest]) => [
      width / 2 + (x - across.middle) * scale,
      height / 2 + (y - down.middle) * scale,
      ...rest,
    ]);
    const drawn = points.filter((point) => point[2] <= time);
    context.globalAlpha = TO_COME_OPACITY;
    if (drawn.length < points.length) drawStroke(context, points, color, 1);
    context.globalAlpha = 1;
    if (drawn.length) drawStroke(context, drawn, color, 1);
  }
  part("clock").textContent = `${(time / 1000).toFixed(1)} of ${(duration / 1000).toFixed(1)} s`;
  for (const cursor of document.querySelectorAll(".plot line")) {
    cursor.setAttribute("transform", `translate(${Math.min(time / (duration || 1), 1) * PLOT_WIDTH})`);
  }
}

function pause() {
  cancelAnimationFrame(frame);
  frame = 0;
  part("play").textContent = "Play";
}

function play() {
  const start = performance.now() - (slider.valueAsNumber < duration ? slider.valueAsNumber : 0);
  const step = () => {
    slider.valueAsNumber = performance.now() - start;
    paint();
    if (slider.valueAsNumber < duration) frame = requestAnimationFrame(step);
    else pause();
  };
  part("play").textContent = "Pause";
  step();
}

slider.max = String(Math.ceil(duration));
slider.value = slider.max;
slider.addEventListener("input", () => {
  pause();
  paint();
});
onClick("play", () => (frame ? pause() : play()));
new ResizeObserver(paint).observe(canvas);
enableShortcuts();
