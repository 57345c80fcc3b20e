from django import template
from django.contrib.auth.models import AnonymousUser, User

from sketchsite.accounts.roles import is_teacher
from sketchsite.classroom.seats import seat_code

register = template.Library()


@register.filter
def teaches(user: User | AnonymousUser | None) -> bool:
    """The page for a server error has no user."""
    return is_teacher(user) if user else False


register.filter("seat_code", seat_code)
