/** A class's exercise on a fixed graph. The teacher and the projector see the same page, and only watch. */

import { Sheet } from "../exercises/sheet.js";
import { UnsentMarks } from "../exercises/unsent.js";
import { showVerdict } from "../exercises/verdict.js";
import { enableChecking } from "./check.js";
import { keepUp, lesson, tell } from "./lesson.js";
import { headcount, look } from "./looking.js";
import { showPresence } from "./projector.js";
import { enableLeaving } from "./seat.js";
import { enableTeacherBar } from "./teacher.js";
import { showWhole } from "./whole.js";

const sheet = new Sheet("Live");
const { board, exercise } = sheet;

function answer() {
  const { task } = lesson.state;
  const unsent = new UnsentMarks(`${lesson.urls.marks} ${exercise.seat}`, task);
  enableChecking(sheet.enableAnswering((marks) => tell("marks", { task, marks }), unsent));
  enableLeaving(board.sketch);
}

function watch() {
  look(({ seats }) => {
    if (!seats) return;
    const seat = seats.find(({ id }) => id === exercise.student);
    if (lesson.role === "projector" && exercise.student) showPresence(seats, exercise.student);
    if (!exercise.student) showVerdict("note", "", headcount(seats));
    else if (lesson.role === "projector" || typeof seat?.correct !== "boolean") showVerdict("");
    else showVerdict(seat.correct ? "correct" : "wrong", seat.correct ? "Correct." : "Wrong.");
    sheet.show(seat?.marks ?? []);
  });
  sheet.enablePanning();
  if (lesson.role === "projector") showWhole(".grids");
}

if (lesson.role === "work") answer();
else watch();
if (lesson.role === "watch") enableTeacherBar();
else keepUp(board);
