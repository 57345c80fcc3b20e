"""Moving a participant on, from a stage's opening page or from a trial. Steps may arrive late, or twice."""

from typing import Annotated, Any, Literal

import msgspec
from django.db import transaction
from django.utils import timezone
from msgspec import Meta

from recognition.live.announce import access_changed
from sketchsite.studies.models import Participant, Stage, Trial
from sketchsite.studies.questionnaires.items import checked_answers
from sketchsite.studies.results.actions import MAX_ACTIONS, Action, Words, extended
from sketchsite.studies.taking.enrolment import new_code
from sketchsite.studies.taking.trials import Seen, hand_in, read_response

Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class Step(msgspec.Struct):
    """`passed` and `position` are where the participant stood when they took it."""

    passed: Count
    position: Count
    step: Literal["next", "skip", "back", "timeout"]
    log: Annotated[list[Action], Meta(max_length=MAX_ACTIONS)] = []
    answers: dict[str, str] = {}
    screen: Annotated[str, Meta(pattern=r"^(\d{1,5}x\d{1,5}@\d{1,2}(\.\d{1,3})?)?\Z")] = ""
    reading: Words | None = None
    """A symbol's reading as it stood on screen. For a graph it is empty, and None if there was none on screen."""
    unanswered: Words = ""
    """The first event that the reading on screen did not take in."""


class RefusedStepError(Exception):
    """Its message is for the participant."""


def may_go_back(stage: Stage) -> bool:
    """A second look would defeat a time limit, or drawing from memory."""
    return stage.keep_prompt and not stage.time_limit


def take_step(participant: Participant, step: Step) -> None:
    """A repeated request finds the participant elsewhere, and does nothing. Raises RefusedStepError."""
    if participant.finished or (participant.passed, participant.position) != (step.passed, step.position):
        return
    trials = participant.trials.select_related("prompt", "stage").defer("prompt__picture")
    if trial := trials.filter(position=step.position, stage__number__lte=step.passed).first():
        _leave_trial(participant, trial, step)
    else:
        _leave_page(participant, participant.stages.get(number=step.passed + 1), step)


def _leave_page(participant: Participant, stage: Stage, step: Step) -> None:
    if step.step != "next":
        raise RefusedStepError("This page can only be left forwards.")
    try:
        stage.answers = checked_answers(stage.questions(), step.answers) if stage.items else None
    except ValueError as error:
        raise RefusedStepError(str(error)) from None
    stage.log = extended(stage.log, step.log)
    with transaction.atomic():
        if _move(participant, step.passed + 1, step.position):
            stage.save(update_fields=["answers", "log"])


def _leave_trial(participant: Participant, trial: Trial, step: Step) -> None:
    back = step.step == "back"
    if (back and not may_go_back(trial.stage)) or (step.step == "timeout" and not trial.stage.time_limit):
        raise RefusedStepError("This trial cannot be left in that way.")
    trial.log = extended(trial.log, step.log)
    settles = not back or trial.state == Trial.State.DONE
    seen = Seen(step.reading, step.unanswered, step.screen)
    response = read_response(participant, trial, seen, keep=step.step != "skip") if settles else None
    if step.step == "next" and response and response.drawing is None:
        raise RefusedStepError("Draw something first, or skip this one.")
    passed, position = step.passed, step.position + 1
    if back:
        is_first = not trial.stage.trials.filter(position__lt=trial.position).exists()
        passed, position = (passed - 1, step.position) if is_first else (passed, step.position - 1)
    with transaction.atomic():
        if _move(participant, passed, position):
            if response:
                hand_in(participant, trial, response)
            trial.save(update_fields=["state", "log", "measures"])
            access_changed(trial.sketch_id)


def _move(participant: Participant, passed: int, position: int) -> bool:
    """False if another request has moved them meanwhile."""
    changes: dict[str, Any] = {"passed": passed, "position": position, "seen": timezone.now(), "dropped": False}
    if not (participant.stages.filter(number__gt=passed) or participant.trials.filter(position__gte=position).exists()):
        changes |= {"finished": timezone.now(), "completion_code": new_code(8)}
    here = {"passed": participant.passed, "position": participant.position, "finished": None}
    return bool(Participant.with_previews.filter(id=participant.id, **here).update(**changes))
