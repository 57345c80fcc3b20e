"""Recognisers by name, for whatever reads ink outside a socket: proposals of groups, and calls over HTTP."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from asgiref.sync import async_to_sync
from django.db.models import QuerySet

from recognition import verdicts
from recognition.ink.formats.groups import Group
from recognition.ink.sample import Ink
from recognition.live.engine.parent import LostError, engine
from recognition.symbols.store import ModelFileError
from recognition.trained.models import Recogniser, Version
from sketchsite.review.reading import built_in, proposing
from sketchsite.studies.models import Study

GRAPH = "graph"
TRAINED = "trained-"
"""Before a stored recogniser's name, which may itself be "graph"."""


class UnavailableError(Exception):
    """The recogniser cannot answer just now. The message is for the user."""


class BuiltIn(NamedTuple):
    title: str
    read: Callable[[Ink], Any]
    propose: Callable[[Ink], list[Group]]


BUILT_IN = {
    "shapes": BuiltIn("Shapes", built_in.shape, proposing.shape_groups),
    GRAPH: BuiltIn("Graphs", built_in.graph, proposing.graph_groups),
    "coa": BuiltIn("Course-of-action symbols", built_in.map_symbol, proposing.map_groups),
}


def choices(user: Any) -> dict[str, str]:
    """The titles of those that the user may use, by name."""
    return {name: f"{each.title} (built in)" for name, each in BUILT_IN.items()} | _titles(
        Recogniser.objects.usable_by(user)
    )


def of_study(study: Study) -> dict[str, str]:
    """The one trained on the study, which its reviewers too may use on its sketches."""
    own = Recogniser.objects.filter(series__study=study, versions__active=True)
    return _titles(own)


def _titles(recognisers: QuerySet[Recogniser]) -> dict[str, str]:
    return {TRAINED + each.name: str(each) for each in recognisers.order_by("name")}


def read(name: str, ink: Ink) -> Any:
    """What `sketchsite recognize` prints. Raises ValueError for ink that is refused, or UnavailableError."""
    return _in_engine(BUILT_IN[name].read, ink) if name in BUILT_IN else _trained(name)(ink)


def propose(name: str, ink: Ink) -> list[Group]:
    """Raises as `read` does."""
    if len(ink) > proposing.MAX_STROKES:
        raise ValueError(f"Groups are proposed for at most {proposing.MAX_STROKES:,} strokes.")
    return _in_engine(BUILT_IN[name].propose, ink) if name in BUILT_IN else proposing.symbol_groups(ink, _trained(name))


def _in_engine(function: Callable[[Ink], Any], ink: Ink) -> Any:
    """These can take seconds, which in this process would hold up every socket."""
    try:
        return async_to_sync(engine.call)(function, ink)
    except LostError:
        raise UnavailableError("The recogniser is restarting. Try again.") from None


def _trained(name: str) -> Callable[[Ink], verdicts.Verdict]:
    try:
        model = Version.objects.get(recogniser__name=name.removeprefix(TRAINED), active=True).load()
    except (Version.DoesNotExist, ModelFileError):
        raise UnavailableError("This recogniser has no active version at the moment.") from None
    return partial(verdicts.of_model, model)
