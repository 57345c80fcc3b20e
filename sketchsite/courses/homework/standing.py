"""What an exercise's page says of a student's attempts. Until the grade is released, right and wrong look alike."""

from typing import Any

from django.template.defaultfilters import pluralize

from sketchsite.courses.homework.progress import Entry
from sketchsite.courses.homework.release import Terms
from sketchsite.courses.models import HandIn, HomeworkSet, Work
from sketchsite.courses.models.work import written_points

LATER = {
    HomeworkSet.Feedback.DUE.value: "Your grade appears after the due time.",
    HomeworkSet.Feedback.HELD.value: "Your grade appears when your teacher releases it.",
}
CHANGED = {"correct": None, "changed": True, "heading": "Changed.", "feedback": "This is not what you handed in last."}
DRAWN_ON = " You have changed the drawing since you handed it in."


def standing(work: Work, terms: Terms) -> dict[str, Any]:
    """For static/js/courses/handing-in.js."""
    entry, left = Entry.of(work.problem, work, terms.shows_grades), terms.homework.attempts - work.attempts
    worth = f"{written_points(work.problem.points)} point{pluralize(work.problem.points)}"
    earned = worth if entry.points is None else f"{written_points(entry.points)} of {worth}"
    closed, last = terms.why_closed(work), work.hand_ins.defer("picture").last()
    grade = _grade(work, last, terms)
    if grade and last:
        is_redrawn = last.seq and work.sketch and work.sketch.seq != last.seq
        if not closed and (is_redrawn or work.marks != last.marks):
            grade = CHANGED
        elif is_redrawn:
            grade["feedback"] += DRAWN_ON
    return {
        "summary": f"{earned} · {closed or f'{left} attempt{pluralize(left)} left'}",
        "closed": bool(closed),
        "grade": grade,
        "state": entry.state,
        "solution": terms.shows_solution(work),
    }


def marks_shown(work: Work, terms: Terms) -> list[str]:
    """Once nothing more can be handed in, those that the grade is about."""
    last = work.hand_ins.only("marks", "work").last() if terms.why_closed(work) else None
    marks: list[str] = (last or work).marks
    return marks


def _grade(work: Work, last: HandIn | None, terms: Terms) -> dict[str, Any] | None:
    if terms.shows_grades and work.overruled is not None and work.credit is None and not work.waiting:
        return _graded(work.overruled, "Graded.", "Your teacher gave the points.")
    if last is None:
        return None
    if not terms.shows_grades or last.credit is None:
        return {"correct": None, "feedback": last.feedback if terms.shows_grades else LATER[terms.homework.feedback]}
    heading = "Correct." if last.credit == 1 else "Partly right." if last.credit else "Not right."
    return _graded(last.credit, heading, last.feedback)


def _graded(share: float, heading: str, feedback: str) -> dict[str, Any]:
    return {"correct": share == 1, "partial": 0 < share < 1, "heading": heading, "feedback": feedback}
