"""The groups that an account can be in. Which classes and studies it then reaches is up to their apps."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import AnonymousUser, Group, Permission, User
from django.db.models import Q

TEACHERS = "Teachers"
RESEARCHERS = "Researchers"
REVIEWERS = "Reviewers"
APPS = ("studies", "review", "trained")
RESEARCH = Q(content_type__app_label__in=["studies", "review"]) | Q(
    content_type__app_label="trained", codename__in=["view_recogniser", "change_recogniser"]
)
REVIEW = Q(content_type__app_label="review", codename__startswith="view_") | Q(
    content_type__app_label="studies", codename__in=["view_study", "view_prompt", "view_drawing", "change_drawing"]
)


def is_teacher(user: User | AnonymousUser) -> bool:
    """Whether the user may start classes and courses."""
    return user.is_active and (user.is_superuser or user.groups.filter(name=TEACHERS).exists())


def create_groups(using: str, **kwargs: Any) -> None:
    """Runs after every migration, so that a new model's permissions reach the groups."""
    Group.objects.using(using).get_or_create(name=TEACHERS)
    for label in APPS:
        create_permissions(apps.get_app_config(label), verbosity=0, using=using)
    for name, granted in [(RESEARCHERS, RESEARCH), (REVIEWERS, REVIEW)]:
        group, _ = Group.objects.using(using).get_or_create(name=name)
        group.permissions.add(*Permission.objects.using(using).filter(granted))
