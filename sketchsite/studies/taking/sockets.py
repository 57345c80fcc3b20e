"""A participant may draw on the trials that they have not left, while the study is open. Nobody else connects.

That includes later trials, since a page goes on to them before the server has heard of its steps.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial

from django.urls import path

from recognition.ink.sample import Ink
from recognition.live.access import Access, DeletedError, DeniedError, Recogniser
from recognition.live.consumer import SketchConsumer
from recognition.live.messages import ProtocolError
from recognition.models import StoredEvent
from recognition.sketch.events import Event, Place
from sketchsite.studies.models import Participant, Prompt, Stage, Trial
from sketchsite.studies.results.wording import Wording
from sketchsite.studies.taking.enrolment import find
from sketchsite.studies.taking.feedback import recogniser_named, version_of

MAX_EVENTS = 1_000
GONE = "Nothing is stored under this link."
ELSEWHERE = "You are at another trial now, so that was not saved."
ENDED = "This study is over, so that was not saved."


def recogniser_of(stage: Stage, prompt: Prompt) -> Recogniser:
    if not stage.feedback:
        return "none"
    if prompt.graph:
        return "graph"
    return "symbol" if stage.recogniser else "none"


@dataclass
class TrialAccess(Access):
    participant: Participant
    trial: Trial

    def create(self) -> None:
        """The lock keeps a withdrawal from missing a sketch whose first stroke is just being stored."""
        list(Participant.with_previews.select_for_update(no_key=True).filter(key=self.participant.key))
        super().create()

    @property
    def is_told_of_changes(self) -> bool:
        return self.recogniser != "symbol"

    def knowledge(self) -> object:
        return partial(Wording, recogniser_named(self.trial.stage.recogniser))

    def knowledge_version(self) -> Hashable:
        return ("trial", version_of(self.trial.stage.recogniser)) if self.recogniser == "symbol" else None

    def on_event(self, event: Event, misread: Ink) -> None:
        now = _check(Participant.with_previews.select_related("study").filter(key=self.participant.key).first())
        if now.position > self.trial.position:
            raise DeniedError(ELSEWHERE)
        if isinstance(event, Place):
            raise ProtocolError("refused", "A trial takes only what is drawn.")
        if StoredEvent.objects.filter(sketch_id=self.sketch_id, seq__gt=MAX_EVENTS).exists():
            raise ProtocolError("full", "This trial is full, so that was not saved. Go on to the next.")


class TrialConsumer(SketchConsumer):
    def authorise(self) -> Access:
        route = self.scope["url_route"]["kwargs"]
        participant = _check(find(route["secret"]))
        trials = participant.trials.select_related("prompt", "stage").defer("prompt__picture")
        trial = trials.filter(position=route["position"]).first()
        if trial is None or trial.position < participant.position:
            raise DeniedError(ELSEWHERE)
        recogniser = recogniser_of(trial.stage, trial.prompt)
        return TrialAccess(
            trial.sketch_id, True, participant, trial, recogniser=recogniser, gestures=trial.stage.gestures
        )


def _check(participant: Participant | None) -> Participant:
    if participant is None:
        raise DeletedError(GONE)
    if not participant.may_draw():
        raise DeniedError(ENDED)
    return participant


socket_patterns = [path("ws/take/<slug:secret>/<int:position>/", TrialConsumer.as_asgi())]
