/** A board's page in a class: the teacher's own, a student's own, or one that is watched. */

import { isBlank } from "../board/picture.js";
import { enableDrawing } from "../exercises/drawing.js";
import { onClick, pageConfig, part, setEnabled } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { Socket } from "../live/socket.js";
import { applyOptions, board, book, player } from "../pages/board.js";
import { enableChecking } from "./check.js";
import { enableHandouts } from "./handout.js";
import { keepUp, lesson, reporter, setChangingOver, tell } from "./lesson.js";
import { look } from "./looking.js";
import { followPen, showPresence } from "./projector.js";
import { enableLeaving } from "./seat.js";
import { enableTeacherBar } from "./teacher.js";

/** @import { Showing } from "./lesson.js" */

const { sketch } = board;
/** Whose board it is, on a page of the teacher's that shows a student's. @type {{student?: string}} */
const { student } = pageConfig();

/** Whether the teacher's panel was folded, when last heard of. A student may fold or unfold their own meanwhile. */
let teacherFolded = board.options.folded;

/** @param {Showing} showing */
function followTeacher({ panel = "matrix", page, folded = false, ...position }) {
  if (page && book.config.base) book.turnTo(page);
  if (folded !== teacherFolded) applyOptions({ folded });
  teacherFolded = folded;
  if (panel !== board.options.panel) applyOptions({ panel });
  part("led-title").textContent = board.algorithm?.title ?? "Adjacency matrix";
  player.follow(position);
}

/** @param {(blank: boolean) => void} show */
function whenDrawn(show) {
  board.addEventListener("graph", () => sketch.loaded && show(isBlank(board.picture)));
}

/**
 * Takes up the teacher's run where they left it, and reports it for others to follow.
 * @param {Showing} showing
 * @returns {() => Promise<void>} waits until the server knows where they are
 */
function lead({ panel, folded = false, page, ...position }) {
  /** The page that the class is on, to which another of the teacher's devices may have turned it. */
  let [shown, claims] = [page, 0];
  const invite = document.getElementById("invite");
  const where = () => (student ? { student } : { page: book.page, claims, inviting: invite?.hasAttribute("open") });
  // A failed report is made again when the board's socket is back, and the page's status says why meanwhile.
  const report = reporter(
    "show",
    () => ({ panel: board.options.panel, folded: board.options.folded, ...player.position, ...where() }),
    () => {},
  );
  const begin = () => {
    if (!sketch.loaded) return;
    board.removeEventListener("graph", begin);
    if (panel) applyOptions({ panel, folded });
    player.resume(position);
    for (const type of ["step", "verdict", "options", "graph", "subject"]) board.addEventListener(type, report);
    report();
  };
  board.addEventListener("graph", begin);
  if (!student) {
    new Socket(lesson.socket, { message: (state) => (shown = state.showing?.page ?? shown), lost: () => {} });
    // The class goes to the page that she writes on.
    board.surface.canvas.addEventListener("pointerdown", () => shown !== book.page && ++claims && report());
    if (invite) new MutationObserver(report).observe(invite, { attributeFilter: ["open"] });
  }
  return async () => (sketch.loaded ? report() : undefined);
}

function teach() {
  const reportRun = lead(lesson.state.showing);
  if (document.getElementById("open-handout")) enableHandouts(board, player, reportRun);
  enableTeacherBar();
}

function prepare() {
  if (document.getElementById("open-handout")) enableHandouts(board, player, async () => {});
  enableTeacherBar();
}

function follow() {
  enableLeaving(sketch);
  keepUp(board, ({ showing }) => followTeacher(showing));
  whenDrawn((blank) => {
    part("nothing-yet").hidden = !blank;
    setEnabled("take-copy", board.graph.nodes.length > 0);
  });
  onClick("take-copy", () => {
    setEnabled("take-copy", false);
    setChangingOver(true);
    tell("copy").then(
      () => location.assign(lesson.urls.work),
      (error) => {
        toast(error);
        setEnabled("take-copy", true);
        setChangingOver(false);
      },
    );
  });
}

function work() {
  enableLeaving(sketch);
  keepUp(board);
  if (!lesson.state.exercise) return;
  enableChecking(async () => ((await sketch.flushed()) ? [] : null));
  enableDrawing(board);
}

function project() {
  let [inviting, waiting, begun] = [false, false, false];
  const invite = () => part("joining").classList.toggle("large", !student && (inviting || waiting));
  keepUp(board, ({ showing, projectedShowing = {} }) => {
    followTeacher(student ? projectedShowing : showing);
    inviting = Boolean(showing.inviting);
    invite();
  });
  // A blank page in the middle of a lecture is there to be written on.
  board.addEventListener("page", () => (begun = true));
  whenDrawn((blank) => {
    waiting = blank && !begun;
    invite();
  });
  followPen(board);
  if (student) look(({ seats }) => seats && showPresence(seats, Number(student)));
}

function watch() {
  enableTeacherBar(lead(pageConfig().showing));
  // The student has gone on to another board, or is out of the class.
  sketch.addEventListener("change", () => sketch.loaded && sketch.connection === "forbidden" && location.reload());
}

Reflect.get({ teach, prepare, follow, work, projector: project, watch }, lesson.role)();
