"""For the templates of studies: formatted text, and the dashboard's plots by condition."""

import math
from typing import Any

from django import template

from sketchsite.formatting import formatted
from sketchsite.studies.design.places import Plan
from sketchsite.studies.models import Study
from sketchsite.studies.results.summary import Group, Outcome, outcomes

TICKS = 4
MOST_DOTS = 200
JITTER = (0, -5, 5, -2.5, 2.5, -7.5, 7.5)

register = template.Library()
register.filter(formatted)


@register.filter
def manages(user: Any, study: Study) -> bool:
    """Whether they are among the study's researchers, and not only its reviewers."""
    return user.has_perm("studies.change_study") and Study.objects.managed_by(user).filter(id=study.id).exists()


@register.inclusion_tag("studies/admin/plots.html", takes_context=True)
def by_condition(context: template.Context, study: Study) -> dict[str, Any]:
    """Answers are for a study's researchers, and would tell a reviewer what is being compared."""
    if not manages(context["user"], study):
        return {}
    return {"study": study, "conditions": Plan(study).conditions, "plots": [_plot(each) for each in outcomes(study)]}


def _plot(outcome: Outcome) -> dict[str, Any]:
    top = outcome.most or _round_up(max(mean for group in outcome.groups for mean in group.means))
    ticks = [(100 * tick // TICKS, f"{top * tick / TICKS:g}") for tick in range(TICKS + 1)]
    return {"outcome": outcome, "ticks": ticks, "rows": [_row(group, top) for group in outcome.groups]}


def _row(group: Group, top: float) -> dict[str, Any]:
    def along(value: float) -> str:
        return f"{min(max(100 * value / top, 0), 100):.2f}%"

    mean, margin = group.mean or 0, group.margin or 0
    shown = sorted(group.means)[:: math.ceil(len(group.means) / MOST_DOTS) or 1]
    dots = [(along(value), JITTER[index % len(JITTER)]) for index, value in enumerate(shown)]
    return {
        "group": group,
        "mean": along(mean),
        "low": along(mean - margin),
        "high": along(mean + margin),
        "dots": dots,
    }


def _round_up(value: float) -> float:
    """The end of an axis whose ticks are round numbers.

    >>> _round_up(13.2), _round_up(0)
    (20, 1)
    """
    if value <= 0:
        return 1
    power = 10 ** math.floor(math.log10(value / TICKS))
    return next(top for step in (1, 2, 2.5, 5, 10) if (top := TICKS * step * power) >= value)
