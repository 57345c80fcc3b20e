from django import template

from sketchsite.review import access
from sketchsite.review.panel.next_step import Step, next_step
from sketchsite.studies.models import Study

STUDIES_SHOWN = 8

register = template.Library()
register.filter(access.is_blind_for)


@register.filter
def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"


@register.simple_tag(takes_context=True)
def next_steps(context: template.RequestContext) -> list[tuple[Study, Step | None]]:
    """For the user's newest studies."""
    studies = Study.objects.visible_to(context.request.user).order_by("-id")[:STUDIES_SHOWN]
    return [(study, next_step(context.request, study)) for study in studies]
