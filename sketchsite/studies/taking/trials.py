"""Moving from trial to trial, and turning a trial's events into the study's sketch."""

from collections import Counter
from typing import Any, Literal, NamedTuple

import msgspec
from django.db import transaction
from django.utils import timezone

from recognition.graphs.board import Board
from recognition.graphs.items import Gone, Item
from recognition.live.announce import access_changed
from recognition.models import StoredEvent, StoredItem
from recognition.sketch.events import Event, Stroke
from recognition.sketch.visible import VisibleInk
from sketchsite.studies.exchange.clock import from_first_point
from sketchsite.studies.exchange.importing import content_digest, sampling_rate
from sketchsite.studies.models import Drawing, Participant, Trial
from sketchsite.studies.packing import pack_ink
from sketchsite.studies.taking.enrolment import new_code

Step = Literal["next", "skip", "back"]


class NothingDrawnError(Exception):
    pass


class Response(NamedTuple):
    """A trial's ink as an unsaved row, if any is left. `items` is a graph that was not read as it was drawn."""

    drawing: Drawing | None
    items: list[Item] | None
    events: int


def take_step(participant: Participant, position: int, step: Step, screen: str) -> None:
    """Leaves the trial at `position`. A repeated request finds the participant elsewhere, and does nothing."""
    if participant.position != position or participant.finished or position == 0:
        return
    trial = participant.trials.select_related("prompt").defer("prompt__picture").get(position=position)
    submits = step == "next" or (step == "back" and trial.state == Trial.State.DONE)
    response = _read(participant, trial, screen) if submits else Response(None, None, 0)
    if step == "next" and response.drawing is None:
        raise NothingDrawnError
    changes: dict[str, Any] = {"seen": timezone.now()}
    if step == "back":
        changes["position"] = position - 1
    elif participant.trials.filter(position__gt=position).exists():
        changes["position"] = position + 1
    else:
        changes |= {"finished": timezone.now(), "completion_code": new_code(8)}
    with transaction.atomic():
        if not Participant.with_previews.filter(id=participant.id, position=position, finished=None).update(**changes):
            return
        if submits or step == "skip":
            _store(participant, trial, response)
            trial.state = Trial.State.DONE if response.drawing else Trial.State.SKIPPED
            trial.save(update_fields=["state"])
        access_changed(trial.sketch_id)


def _read(participant: Participant, trial: Trial, screen: str) -> Response:
    events = [row.decode() for row in StoredEvent.objects.history(trial.sketch_id)]
    visible, is_graph = VisibleInk(events).strokes, bool(trial.prompt.graph)
    for item in StoredItem.objects.interpretation(trial.sketch_id) if is_graph and participant.feedback else []:
        for struck_out in item.strokes if isinstance(item, Gone) else ():
            visible.pop(struck_out, None)
    if not visible:
        return Response(None, None, len(events))
    strokes = [event for event in events if isinstance(event, Stroke)]
    ink = list(visible.values())
    extra = {"trial": trial.position, "undone": [stroke.points for stroke in strokes if stroke.id not in visible]}
    drawing = Drawing(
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
    return Response(drawing, _read_graph(events) if is_graph and not participant.feedback else None, len(events))


def _read_graph(events: list[Event]) -> list[Item]:
    board = Board(gestures=False)
    for event in events:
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
