"""A trial's times, counts and readings, from its events and from what its participant's browser noted."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import msgspec

from recognition.graphs.items import Graph
from recognition.models import StoredEvent, StoredItem
from recognition.sketch.events import Confirm, Correction, Erase, Event, Stroke, Undo
from sketchsite.studies.models import Drawing, Prompt, Trial
from sketchsite.studies.results.actions import Action, Span, Stopwatch, actions_of
from sketchsite.studies.results.scoring import as_text, prompted_graph, score
from sketchsite.studies.results.wording import READ_AS, UNKNOWN

TIME = 2
PART_OF_A_GROUP = re.compile(r"(?<=^[0-9a-f]{20})_\d+$")
"""The events of one sweep of the eraser, say, differ only in this."""

Reading = Graph | str | None
"""A graph, the words in which a symbol recogniser answered, or nothing."""


class Measures(msgspec.Struct, omit_defaults=True):
    """Each is a column of the table of trials, where `columns.TRIALS` explains it."""

    outcome: str
    time_to_first_ink_ms: float | None = None
    drawing_time_ms: float | None = None
    trial_time_ms: float | None = None
    away_ms: float | None = None
    strokes: int = 0
    strokes_kept: int = 0
    undos: int = 0
    erasures: int = 0
    corrections: int = 0
    visits: int | None = None
    shown_as: str | None = None
    shown_correct: bool | None = None
    read_as: str | None = None
    correct: bool | None = None
    nodes_correct: bool | None = None
    edges_correct: bool | None = None
    weights_correct: bool | None = None
    matrix_correct: bool | None = None
    offline: bool | None = None
    pointer: str | None = None
    screen: str | None = None
    sampling_rate: float | None = None


def measure(
    trial: Trial, events: Sequence[Event], drawing: Drawing | None, read: Reading, shown: Reading, screen: str
) -> dict[str, Any]:
    """For `Trial.measures`. `drawing` is what was handed in, `read` its reading, and `shown` the one on screen."""
    actions = actions_of(trial.log)
    strokes = [event for event in events if isinstance(event, Stroke)]
    ran_out = any(action.what == "timeout" for action in actions)
    measures = Measures(
        outcome="timeout" if ran_out else "done" if drawing else "skipped",
        strokes=len(strokes),
        undos=_count(events, Undo),
        erasures=_count(events, Erase),
        corrections=_count(events, Correction) - _count(events, Confirm),
        offline=any(action.what == "offline" for action in actions) if actions else None,
        pointer=next((name for name, _ in Counter(stroke.pointer for stroke in strokes).most_common(1)), None),
        screen=screen or None,
    )
    _time(measures, strokes, actions)
    if drawing:
        measures.strokes_kept, measures.sampling_rate = len(drawing.strokes()), drawing.sampling_rate
        measures.shown_as, measures.shown_correct = _verdict(shown, trial.prompt)
        measures.read_as, measures.correct = _verdict(read, trial.prompt)
    if drawing and isinstance(read, Graph):
        scored = score(read, prompted_graph(trial.prompt.graph))
        measures.nodes_correct, measures.edges_correct, measures.weights_correct, measures.matrix_correct, _ = scored
    return msgspec.to_builtins(measures)


def measure_stored(trial: Trial) -> dict[str, Any]:
    """For a trial from before browsers kept a log. It could be left only once its whole reading was on screen."""
    events = [row.decode() for row in StoredEvent.objects.history(trial.sketch_id)]
    drawing, read = Drawing.objects.filter(trial=trial).first(), stored_reading(trial)
    return measure(
        trial, events, drawing, read, read if trial.stage.feedback else None, drawing.screen if drawing else ""
    )


def stored_reading(trial: Trial) -> Reading:
    if trial.prompt.graph:
        return Graph.from_items(StoredItem.objects.interpretation(trial.sketch_id))
    answer = StoredItem.objects.answer(trial.sketch_id)
    return answer.value if answer else None


def span_of(stroke: Stroke) -> Span | None:
    """When the pen went down and came up, if the stroke has times."""
    return (stroke.points[0][TIME], stroke.points[-1][TIME]) if len(stroke.points[0]) > TIME else None


def _count(events: Sequence[Event], kind: Any) -> int:
    return len({PART_OF_A_GROUP.sub("", event.id) for event in events if isinstance(event, kind)})


def _time(measures: Measures, strokes: list[Stroke], actions: list[Action]) -> None:
    """Takes no time across two devices, whose clocks differ and between which anything may have happened."""
    spans = [span for stroke in strokes if (span := span_of(stroke))]
    moments = [moment for span in spans for moment in span]
    watch = Stopwatch(actions, moments)
    measures.visits = len(watch.visits) or None
    seen = [watch.saw(down) for down, _ in spans]
    if all(seen):
        measures.trial_time_ms, measures.away_ms = watch.total, watch.away
        first, last = (watch.reading(min(moments)), watch.reading(max(moments))) if spans else (None, None)
        measures.time_to_first_ink_ms = first
    elif any(seen):
        return
    else:
        first, last = min(moments), max(moments)
    if first is not None and last is not None:
        measures.drawing_time_ms = round(last - first, 1)


def _verdict(reading: Reading, prompt: Prompt) -> tuple[str | None, bool | None]:
    """The reading as text, and whether it is what the prompt asked for."""
    if isinstance(reading, Graph):
        return as_text(reading) or "(no graph)", score(reading, prompted_graph(prompt.graph)).whole
    if not reading:
        return None, None
    if reading == UNKNOWN:
        return "(not recognised)", False
    label = reading.removeprefix(READ_AS)
    return label, label.casefold() == prompt.label.casefold()
