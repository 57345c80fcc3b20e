// Draws symbol codes with two libraries that share nothing with our descriptions: milsymbol for units and points,
// and mil-sym-ts for lines, areas and arrows. Reads [{sidc, reinforced, post, name, bend, stretch}] on standard input,
// each perhaps with {zoom, width, head, nudges}, and prints, for each,
// {valid, title, paths: [{points, filled, dashed}], texts: [{text, x, y, size, align, angle}]}.
import { readFileSync } from "node:fs";
import { convertLetterSidc2NumberSidc } from "@orbat-mapper/convert-symbology";
import standard from "mil-std-2525";
import ms from "milsymbol";
import { pointsOnPath } from "points-on-path";

// mil-sym-ts measures its labels on a canvas, which Node lacks.
const FONT = 22;
const measureText = (text) => {
  const [width, up, down] = [0.9 * FONT * text.length, FONT, 2];
  const font = { fontBoundingBoxAscent: up, fontBoundingBoxDescent: down };
  const ink = { actualBoundingBoxAscent: up, actualBoundingBoxDescent: down };
  return { width, ...font, ...ink, actualBoundingBoxLeft: 0, actualBoundingBoxRight: width };
};
globalThis.OffscreenCanvas = class {
  getContext = () => ({ measureText });
};
globalThis.document = { createElement: () => new OffscreenCanvas() };
globalThis.window = globalThis;
const { Modifiers, WebRenderer } = await import("@armyc2.c5isr.renderer/mil-sym-ts-web");

const SIDE = 500;
// Teeth and heads have a fixed size in pixels, so a small canvas makes them as large as a hand would.
const SMALL = 220;
const DEGREES = 0.1;
// Codes of MIL-STD-2525D that convert-symbology gets wrong for mil-sym-ts.
const ENTITIES = { "GGLF---": "140100", "MBCB---": "271100" };
const line = (bend) => [60, 250, 190, 250 - 45 * bend, 320, 250 + 30 * bend, 440, 250];
const area = (bend) => [80, 250, 130, 150, 250, 130 + 25 * bend, 380, 150, 430, 250, 370, 360, 240, 370, 120, 340 + 20 * bend];
const axis = (bend, width, head) => [440, 250, 300, 250, 180, 250 + 40 * bend, 50, 250 + 90 * bend, 440 - 55 * head, 250 - 55 * width];
// Where a user would click, by battle dimension and function. The first pattern that matches is used.
const CLICKS = [
  [/^(T[BHYXP]|MOEB)-/, () => [380, 150, 380, 350, 120, 250]],
  [/^TT-/, () => [380, 150, 380, 350, 120, 350]],
  [/^T[OQS]-/, () => [250, 250, 110, 250]],
  [/^(TF|MBCL|FLTF)-/, () => [420, 250, 100, 250]],
  [/^TAS?-/, () => [420, 250, 100, 250], SMALL],
  [/^TU/, () => [30, 250, 215, 250, 285, 250, 470, 250]],
  [/^TZ/, () => [90, 330, 130, 330, 270, 200, 420, 330]],
  [/^TW-/, () => [100, 320, 340, 320, 340, 170]],
  [/^GOAF/, () => [400, 250, 200, 150, 200, 350]],
  [/^GOAS/, () => [170, 330, 330, 330, 120, 150, 380, 150]],
  [/^MOET/, () => [380, 150, 140, 380, 200, 210]],
  [/^MBCB/, () => [120, 220, 380, 220, 120, 290, 380, 290], SMALL],
  [/^TKF/, (bend, width, head) => axis(bend, width, 1.8 * head ** 0.3)],
  [/^(TK|GOLA)/, axis],
  [/^(GGL[FC]|GOLK|MOA|MOGL|MOW|MSL)/, line, SMALL],
  [/^(GGL|GOL|FLC)/, line],
  [/^(MOG|MSP|GGAF)/, area, SMALL],
  [/^(GGA|GDA|GOA|GSA)/, area],
];

const titles = new Map();
for (const scheme of [standard.ms2525c.WAR, standard.ms2525c.TACGRP]) {
  for (const icon of [scheme, ...Object.values(scheme)].flatMap((part) => part.mainIcon ?? [])) {
    titles.set(icon.codingscheme + icon.battledimension + icon.functionid, icon.names.filter(Boolean).join(", "));
  }
}

function drawPoint({ sidc, reinforced, post }) {
  const symbol = new ms.Symbol(sidc, { fill: false, reinforcedReduced: reinforced ?? "", specialHeadquarters: post ?? "" });
  const drawing = { valid: symbol.isValid(), paths: [], texts: [] };
  const visit = (part, place, scale) => {
    if (Array.isArray(part)) return part.forEach((each) => visit(each, place, scale));
    const style = { filled: Boolean(part.fill) && part.fill !== "none", dashed: Boolean(part.strokedasharray) };
    const add = (points) => drawing.paths.push({ points: points.map(place), ...style });
    if (part.type === "translate") visit(part.draw, ([x, y]) => place([x + part.x, y + part.y]), scale);
    if (part.type === "scale") visit(part.draw, ([x, y]) => place([x * part.factor, y * part.factor]), scale * part.factor);
    if (part.type === "path") pointsOnPath(part.d, 0.05).forEach(add);
    if (part.type === "circle") {
      const angles = Array.from({ length: 25 }, (_, step) => (step * Math.PI) / 12);
      add(angles.map((angle) => [part.cx + part.r * Math.cos(angle), part.cy + part.r * Math.sin(angle)]));
    }
    if (part.type === "text" && part.text) {
      const height = 0.72 * part.fontsize;
      const [x, y] = place([part.x, part.y - (part.alignmentBaseline === "middle" ? 0 : height / 2)]);
      const align = { middle: "center", end: "right" }[part.textanchor] ?? "left";
      drawing.texts.push({ text: part.text, x, y, size: height * scale, align, angle: 0 });
    }
  };
  visit(symbol.drawInstructions, (point) => point, 1);
  return drawing;
}

function drawMultipoint({ sidc, name, bend, stretch, zoom = 1, width = 1, head = 1, nudges = [] }, [, clicks, side = SIDE]) {
  const pixels = Math.round(side * zoom);
  const flat = clicks(bend, width, Math.min(width * head, 1.7)).map((value, i) => value + (nudges[i] ?? 0));
  const points = flat.flatMap((x, i) => (i % 2 ? [] : [[x, SIDE / 2 + (flat[i + 1] - SIDE / 2) * stretch]]));
  const control = points.map(([x, y]) => `${(x / SIDE) * DEGREES},${(1 - y / SIDE) * DEGREES}`).join(" ");
  const number = convertLetterSidc2NumberSidc(sidc).sidc;
  const code = `11${number.slice(2, 10)}${ENTITIES[sidc[2] + sidc.slice(4, 10)] ?? number.slice(10, 16)}0000`;
  const modifiers = new Map(name ? [[Modifiers.T_UNIQUE_DESIGNATION_1, name]] : []);
  const view = `0,0,${DEGREES},${DEGREES}`;
  const format = WebRenderer.OUTPUT_FORMAT_GEOJSON;
  const json = WebRenderer.RenderSymbol2D("", "", "", code, control, pixels, pixels, view, modifiers, new Map(), format);
  const place = ([x, y]) => [(x / DEGREES) * SIDE, (1 - y / DEGREES) * SIDE];
  const drawing = { valid: true, paths: [], texts: [] };
  for (const { geometry, properties: style } of JSON.parse(json).features ?? []) {
    if (geometry.type === "Point") {
      const [x, y] = place(geometry.coordinates);
      const at = { x: x + (style.anchorOffsetX ?? 0), y: y + (style.anchorOffsetY ?? 0) };
      drawing.texts.push({ text: style.label, ...at, size: FONT, align: style.labelAlign, angle: style.angle });
    } else {
      const look = { filled: Boolean(style.fillColor), dashed: Boolean(style.strokeDasharray) };
      drawing.paths.push(...geometry.coordinates.map((path) => ({ points: path.map(place), ...look })));
    }
  }
  return { ...drawing, valid: drawing.paths.length > 0 };
}

function draw(request) {
  const code = request.sidc[2] + request.sidc.slice(4, 10);
  const clicks = request.sidc[0] === "G" && CLICKS.find(([pattern]) => pattern.test(code));
  return { title: titles.get(request.sidc[0] + code) ?? null, ...(clicks ? drawMultipoint(request, clicks) : drawPoint(request)) };
}

process.stdout.write(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(draw)));
