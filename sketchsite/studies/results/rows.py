"""The rows of the tidy tables, one participant at a time and a few trials at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

import msgspec

from recognition.models import StoredEvent
from recognition.sketch.events import Event, Stroke
from sketchsite.studies.models import Drawing, Participant, Stage, Trial
from sketchsite.studies.results.actions import Action, Stopwatch, actions_of
from sketchsite.studies.results.measuring import Measures, measure_stored, span_of

TRIALS_AT_ONCE = 50

Row = dict[str, Any]


def trial_rows(person: Participant, practice: bool) -> Iterator[Row]:
    """One for each trial that was left. Those from before trials were measured are measured now."""
    for stage in _stages(person):
        shared = _who(person, stage) | {
            "feedback": stage.feedback,
            "recogniser": stage.recogniser,
            "time_limit_s": stage.time_limit,
            "prompt_in_view": stage.keep_prompt,
        }
        for batch in _trials(stage, practice, "log"):
            drawings = Drawing.objects.filter(trial__in=batch).values_list("trial", "id", "status")
            sketches = {trial: {"sketch": id, "review": status} for trial, id, status in drawings}
            for trial in batch:
                if trial.measures is None:
                    trial.measures = measure_stored(trial)
                    Trial.objects.filter(id=trial.id, measures=None).update(measures=trial.measures)
                measures = msgspec.structs.asdict(msgspec.convert(trial.measures, Measures))
                gestures = stage.gestures and stage.feedback and bool(trial.prompt.graph)
                yield shared | _which(trial) | measures | sketches.get(trial.id, {}) | {"gestures": gestures}


def event_rows(person: Participant, practice: bool) -> Iterator[Row]:
    """One for each action on a page or a trial that was left."""
    stages = _stages(person)
    began = stages[0].log[0]["at"] if stages and stages[0].log else None
    for stage in stages:
        who = _who(person, stage)
        yield from (who | row for row in _timeline(actions_of(stage.log), [], began))
        for batch in _trials(stage, practice, "measures"):
            events: defaultdict[UUID, list[StoredEvent]] = defaultdict(list)
            for row in StoredEvent.objects.filter(sketch__in=[trial.sketch_id for trial in batch]).order_by("seq"):
                events[row.sketch_id].append(row)
            for trial in batch:
                shared, decoded = who | _which(trial), [row.decode() for row in events[trial.sketch_id]]
                yield from (shared | row for row in _timeline(actions_of(trial.log), decoded, began))


def answer_rows(person: Participant, practice: bool) -> Iterator[Row]:
    """One for each item of a questionnaire that was handed in, and one for a standard scale's score."""
    for stage in _stages(person):
        if stage.answers is None:
            continue
        given = [(item.name, item.text, item.kind, stage.answers.get(item.name)) for item in stage.questions()]
        scale = stage.standard()
        scores = [(f"{stage.scale}_score", scale.title, "score", scale.score(stage.answers))] if scale else []
        for name, text, kind, answer in [*given, *scores]:
            value = None if isinstance(answer, str) else answer
            yield _who(person, stage) | {"item": name, "question": text, "kind": kind, "answer": answer, "value": value}


def _stages(person: Participant) -> list[Stage]:
    stages = person.stages.select_related("block", "condition")
    return list(stages.defer("text", "block__text", "block__items", "condition__text"))


def _trials(stage: Stage, practice: bool, unused: str) -> Iterator[list[Trial]]:
    """No cursor stays open between batches, however slowly they are taken."""
    left = stage.trials.exclude(state=Trial.State.WAITING).select_related("prompt").order_by("position")
    left = (left if practice else left.filter(practice=False)).defer(unused, "prompt__picture", "prompt__example")
    more, last = stage.kind == Stage.Kind.TRIALS, 0
    while more and (batch := list(left.filter(position__gt=last)[:TRIALS_AT_ONCE])):
        yield batch
        more, last = len(batch) == TRIALS_AT_ONCE, batch[-1].position


def _who(person: Participant, stage: Stage) -> Row:
    return {
        "participant": person.code,
        "place": person.place,
        "finished": person.finished is not None,
        "condition": stage.condition.name if stage.condition else None,
        "condition_position": stage.turn,
        "block": stage.block_name(),
    }


def _which(trial: Trial) -> Row:
    return {"position": trial.position, "prompt": trial.prompt.label, "practice": trial.practice}


def _timeline(actions: Sequence[Action], events: Sequence[Event], began: float | None) -> Iterator[Row]:
    """In the order of time. An event without a time stays behind the one that it followed."""
    noted = {action.detail: action.at for action in reversed(actions) if action.what == "event"}
    entries: list[tuple[float, float | None, Row]] = [
        (action.at, action.at, {"action": action.what, "detail": action.detail})
        for action in actions
        if action.what != "event"
    ]
    latest: float = 0
    inked: list[float] = []
    for event in events:
        span = span_of(event) if isinstance(event, Stroke) else None
        inked += span or ()
        at = span[0] if span else noted.get(event.id)
        latest = latest if at is None else at
        row = {
            "action": event.__struct_config__.tag,
            "duration_ms": span and round(span[1] - span[0], 1),
            "detail": next((getattr(event, key) for key in ("pointer", "text", "role") if hasattr(event, key)), None),
        }
        entries.append((latest, at, row))
    moments = [at for _, at, _ in entries if at is not None]
    if moments and not actions:
        actions = [Action(min(moments), "shown"), Action(max(moments), "next")]
    watch = Stopwatch(actions, inked)
    for _, at, row in sorted(entries, key=lambda entry: entry[0]):
        row["time_ms"] = None if at is None else watch.reading(at)
        row["elapsed_ms"] = None if at is None or began is None else round(at - began, 1)
        yield row
