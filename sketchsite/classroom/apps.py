from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class ClassroomConfig(AppConfig):
    name = "sketchsite.classroom"

    def ready(self) -> None:
        from sketchsite.boards.bars import RUNNING_BARS, SHARING_BARS
        from sketchsite.classroom.bars import bar_in_class, bar_in_exercise

        SHARING_BARS.append(bar_in_class)
        RUNNING_BARS.append(bar_in_exercise)
        post_migrate.connect(_create_group, sender=self)


def _create_group(using: str, **kwargs: Any) -> None:
    from django.contrib.auth.models import Group

    from sketchsite.classroom.models import TEACHERS

    Group.objects.using(using).get_or_create(name=TEACHERS)
