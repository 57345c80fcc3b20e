/** An exercise that is answered on a fixed graph. The teacher and the projector see the same page, and only watch. */

import { Board } from "../board/board.js";
import { targetAt } from "../board/hit.js";
import { boxOf, sizeOf } from "../ink/geometry.js";
import { Pointers, TAP_SLOP } from "../ink/pointers.js";
import { enableControls } from "../lib/controls.js";
import { button, byId, onClick, pageConfig, part } from "../lib/dom.js";
import { showStatus } from "../live/status.js";
import { enableChecking, showVerdict } from "./check.js";
import { keepUp, lesson, reporter } from "./lesson.js";
import { headcount, look } from "./looking.js";
import { markedFrame, tracedEdges } from "./marks.js";
import { showPresence } from "./projector.js";
import { enableLeaving } from "./seat.js";
import { enableTeacherBar } from "./teacher.js";
import { UnsentMarks } from "./unsent.js";

/**
 * @import { Point } from "../ink/geometry.js"
 * @import { Gesture, Press } from "../ink/pointers.js"
 * @import { Exercise } from "./marks.js"
 */

/** In screen pixels. */
const REACH = 22;

const config = pageConfig();
/** @type {Exercise} */
const exercise = config.exercise;
const board = new Board(config, byId("canvas", HTMLCanvasElement));
const names = new Map(exercise.options);
const single = exercise.kind.startsWith("next");
/** @type {Map<string, HTMLElement>} */
const toggles = new Map();
const unsentMarks = new UnsentMarks(`${lesson.urls.marks} ${exercise.seat}`, lesson.state.task);
let marks = unsentMarks.read() ?? exercise.marks ?? [];

function show() {
  board.frame = markedFrame(exercise, marks);
  board.surface.invalidate();
  for (const [id, toggle] of toggles) toggle.ariaPressed = String(marks.includes(id));
}

function answer() {
  let unsent = unsentMarks.read() !== null;
  const send = reporter(
    "marks",
    () => ({ task: lesson.state.task, marks }),
    () => (unsent = true),
  );
  const report = async () => {
    const sent = marks;
    unsentMarks.keep(sent);
    await send();
    if (!unsent && sent === marks) unsentMarks.keep(null);
  };
  board.sketch.addEventListener("change", () => {
    if (!unsent || board.sketch.connection !== "online") return;
    unsent = false;
    report();
  });
  enableLeaving(board.sketch);
  const forget = enableChecking(() => report().then(() => marks));

  /** @param {string[]} ids @param {boolean} marked */
  function mark(ids, marked) {
    const others = single ? [] : marks.filter((id) => !ids.includes(id));
    marks = marked ? [...others, ...(single ? ids.slice(-1) : ids)] : others;
    forget();
    show();
    report();
  }

  /** @param {Point} point */
  function tap(point) {
    const id = targetAt(board, point, REACH / board.surface.scale)?.part.id;
    if (id && names.has(id)) mark([id], !marks.includes(id));
  }

  /** @param {Press} press @returns {Gesture} */
  function begin({ point, pointer }) {
    const points = [point];
    /** @param {Point[] | null} stroke */
    const ink = (stroke) => {
      board.wet = () => stroke;
      board.surface.invalidate();
    };
    return {
      move: (more) => {
        points.push(...more);
        ink(points);
      },
      end: () => {
        ink(null);
        const box = boxOf(points);
        const centre = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
        const isTap = sizeOf(box) * board.surface.scale < 2 * TAP_SLOP[pointer];
        if (isTap || exercise.kind === "next-node") return tap(centre);
        const traced = tracedEdges(points, board.picture.edges, board.picture.unit);
        if (traced.length) mark(traced, true);
      },
      cancel: () => ink(null),
    };
  }

  for (const [id, name] of names)
    toggles.set(
      id,
      button({}, () => mark([id], !marks.includes(id)), name),
    );
  part("options").append(...toggles.values());
  new Pointers(board.surface, { begin, tap }, true);
}

function watch() {
  look(({ seats }) => {
    if (!seats) return;
    const seat = seats.find(({ id }) => id === exercise.student);
    marks = seat?.marks ?? [];
    if (lesson.role === "projector" && exercise.student) showPresence(seats, exercise.student);
    if (!exercise.student) showVerdict("note", "", headcount(seats));
    else if (lesson.role === "projector" || typeof seat?.correct !== "boolean") showVerdict("");
    else showVerdict(seat.correct ? "correct" : "wrong", seat.correct ? "Correct." : "Wrong.");
    show();
  });
  new Pointers(board.surface, { begin: () => null }, true);
}

if (lesson.role === "work") answer();
else watch();
if (lesson.role === "watch") enableTeacherBar();
else keepUp(board);

let arrived = false;
board.addEventListener("graph", () => {
  if (!arrived) board.fit();
  arrived = board.sketch.loaded;
});
board.surface.addEventListener("resize", () => board.fit());
onClick("fit", () => board.fit());
enableControls();
showStatus(board.sketch, part("status"), "Live");
show();
