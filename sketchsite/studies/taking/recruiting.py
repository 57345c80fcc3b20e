"""Who may join: the parameters in a recruiting site's link, the device, and where they go at the end."""

import re
import uuid
from collections.abc import Mapping
from urllib.parse import quote

from sketchsite.studies.design.recruiting import PLACEHOLDER, screen_size
from sketchsite.studies.models import Participant, Recruit, Study, Withdrawal

MAX_VALUE = 200
UNFILLED = re.compile(r"[{%$].*[}%]|.*[\x00-\x1f].*", re.DOTALL)
"""Such as {{%PROLIFIC_PID%}} or %SURVEY_CODE%, in a link that did not come through the recruiting site."""


def parameters_in(study: Study, query: Mapping[str, object]) -> dict[str, str]:
    """Those that the study keeps, under its own spelling of their names."""
    given = {name.lower(): str(query[name]).strip() for name in query}
    found = {name: given.get(name.lower(), "") for name in study.parameter_names()}
    return {
        name: value for name, value in found.items() if 0 < len(value) <= MAX_VALUE and not UNFILLED.fullmatch(value)
    }


def recruit_of(study: Study, values: dict[str, str]) -> Recruit | None:
    """Unsaved. None if the study keeps no parameters, or the one that identifies a person is missing."""
    identity = next((values.get(name) for name in study.parameter_names()), None)
    return Recruit(key=uuid.uuid5(study.key, f"\0{identity.casefold()}"), values=values) if identity else None


def has_taken_part(recruit: Recruit) -> bool:
    return Recruit.objects.filter(key=recruit.key).exists() or Withdrawal.objects.filter(key=recruit.key).exists()


def suits(study: Study, pointer: str, screen: str) -> bool:
    """Whether a device will do, by what its browser says."""
    needed, found = screen_size(study.least_screen), screen_size(screen.partition("@")[0]) or (0, 0)
    large = needed is None or (found[0] >= needed[0] and found[1] >= needed[1])
    return large and (pointer == "pen" or not study.needs_pen)


def finishing_url(participant: Participant) -> str:
    recruit = Recruit.objects.filter(participant=participant).first()
    values = {name.lower(): value for name, value in (recruit.values if recruit else {}).items()}
    values.setdefault("code", participant.completion_code)
    return PLACEHOLDER.sub(lambda name: quote(values.get(name[1].lower(), ""), safe=""), participant.study.finish_url)
