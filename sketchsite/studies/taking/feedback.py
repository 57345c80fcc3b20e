"""Live feedback on symbols: which recognisers a study may use."""

from typing import Any
from uuid import UUID

from recognition.symbols.model import Model
from recognition.symbols.store import ModelFileError
from recognition.trained.models import Recogniser, Version

BUILT_IN = {"shapes": "Shapes (built in)", "coa": "Course-of-action symbols (built in)"}


def recogniser_choices(user: Any) -> dict[str, str]:
    return BUILT_IN | {each.name: str(each) for each in Recogniser.objects.usable_by(user).order_by("name")}


def recogniser_named(name: str) -> Model | str | None:
    """What `Wording` takes. None if a trained recogniser has no version at the moment."""
    try:
        return name if name in BUILT_IN else Version.objects.get(recogniser__name=name, active=True).load()
    except (Version.DoesNotExist, ModelFileError):
        return None


def version_of(name: str) -> UUID | str | None:
    """Changes whenever `recogniser_named` does."""
    active = Version.objects.filter(recogniser__name=name, active=True)
    return name if name in BUILT_IN else active.values_list("key", flat=True).first()
