"""Turning a trial's events into the study's sketch, and into its measures."""

from collections import Counter
from contextlib import suppress
from itertools import takewhile
from typing import Any, NamedTuple

import msgspec

from recognition.graphs.board import Board
from recognition.graphs.items import Gone, Graph, Item
from recognition.models import StoredEvent, StoredItem
from recognition.sketch.events import Event, RefusedEventError, Stroke
from recognition.sketch.visible import VisibleInk
from sketchsite.studies.exchange.clock import from_first_point
from sketchsite.studies.exchange.importing import content_digest, sampling_rate
from sketchsite.studies.models import Drawing, Participant, Trial
from sketchsite.studies.packing import pack_ink
from sketchsite.studies.results.measuring import Reading, measure, stored_reading
from sketchsite.studies.results.wording import Wording
from sketchsite.studies.taking.feedback import recogniser_named


class Seen(NamedTuple):
    """What was on the participant's screen when they left a trial: see `steps.Step`."""

    reading: str | None
    unanswered: str
    screen: str


class Response(NamedTuple):
    """A trial's ink as an unsaved row, if any is kept. `items` is a graph that was not read as it was drawn."""

    drawing: Drawing | None
    items: list[Item] | None
    events: int
    measures: dict[str, Any]


def read_response(participant: Participant, trial: Trial, seen: Seen, keep: bool) -> Response:
    """Writes nothing, since reading a graph is too slow for a transaction."""
    events = [row.decode() for row in StoredEvent.objects.history(trial.sketch_id)]
    drawing, stage = _drawing(participant, trial, events, seen.screen) if keep else None, trial.stage
    items, read, shown = None, None, None
    if drawing and stage.feedback:
        read = stored_reading(trial)
        shown = _shown(read, events, seen, stage.gestures)
    elif drawing and drawing.is_graph:
        items = _read_graph(events, gestures=False)
        read = Graph.from_items(items)
    elif drawing and stage.recogniser:
        read = Wording(recogniser_named(stage.recogniser))(drawing.strokes())
    return Response(drawing, items, len(events), measure(trial, events, drawing, read, shown, seen.screen))


def hand_in(participant: Participant, trial: Trial, response: Response) -> None:
    """Stores the sketch, and changes `trial` without saving it."""
    _store(participant, trial, response)
    trial.state = Trial.State.DONE if response.drawing else Trial.State.SKIPPED
    trial.measures = response.measures


def _shown(read: Reading, events: list[Event], seen: Seen, gestures: bool) -> Reading:
    """Less than was read, if the last strokes were drawn without a network or just before leaving."""
    if seen.reading is None or not isinstance(read, Graph):
        return seen.reading
    answered = list(takewhile(lambda event: event.id != seen.unanswered, events))
    if len(answered) == len(events):
        return read
    return Graph.from_items(_read_graph(answered, gestures)) if answered else None


def _drawing(participant: Participant, trial: Trial, events: list[Event], screen: str) -> Drawing | None:
    visible, is_graph = VisibleInk(events).strokes, bool(trial.prompt.graph)
    for item in StoredItem.objects.interpretation(trial.sketch_id) if is_graph and trial.stage.feedback else []:
        for struck_out in item.strokes if isinstance(item, Gone) else ():
            visible.pop(struck_out, None)
    if not visible:
        return None
    strokes = [event for event in events if isinstance(event, Stroke)]
    ink = list(visible.values())
    extra = {"trial": trial.position, "undone": [stroke.points for stroke in strokes if stroke.id not in visible]}
    return Drawing(
        study_id=participant.study_id,
        participant=participant,
        trial=trial,
        sketch_id=trial.sketch_id,
        is_graph=is_graph,
        practice=trial.practice,
        prompted_label=trial.prompt.label,
        pointer=Counter(stroke.pointer for stroke in strokes if stroke.id in visible).most_common(1)[0][0],
        screen=screen,
        sampling_rate=sampling_rate(ink),
        extra=extra | ({"graph_to_copy": trial.prompt.graph} if is_graph else {}),
        ink=pack_ink(ink),
    )


def _read_graph(events: list[Event], gestures: bool) -> list[Item]:
    board = Board(gestures=gestures)
    for event in events:
        with suppress(RefusedEventError):
            board.apply(event)
    return list(board.items.values())


def _store(participant: Participant, trial: Trial, response: Response) -> None:
    """Changed ink is a new row, so that no review or prediction of the old ink stays with it."""
    drawing, earlier = response.drawing, Drawing.objects.filter(trial=trial)
    if participant.preview or (drawing and earlier.filter(ink=drawing.ink).exists()):
        return
    earlier.delete()
    if drawing is None:
        return
    twins = participant.drawings.filter(prompted_label=drawing.prompted_label).values_list("digest", flat=True)
    taken = set(twins)
    # The digest is of the ink as it is exported, so that importing the study's own export adds nothing.
    ink, _ = from_first_point(drawing.strokes(), drawing.extra)
    exported = Drawing(prompted_label=drawing.prompted_label, ink=pack_ink(ink))
    digests = (content_digest(exported, participant.code, copy) for copy in range(len(taken) + 1))
    drawing.digest = next(digest for digest in digests if digest not in taken)
    drawing.save()
    if response.items is not None:
        StoredItem.objects.filter(sketch_id=trial.sketch_id).delete()
        StoredItem.objects.bulk_create(
            StoredItem(
                sketch_id=trial.sketch_id,
                key=item.id,
                kind=str(item.__struct_config__.tag),
                body=msgspec.json.encode(item).decode(),
                seq=response.events,
            )
            for item in response.items
        )
