from typing import Any

from django.apps import AppConfig
from django.db.models.signals import pre_delete


class StudiesConfig(AppConfig):
    name = "sketchsite.studies"

    def ready(self) -> None:
        pre_delete.connect(_delete_sketches, sender=self.get_model("Participant"))


def _delete_sketches(instance: Any, **kwargs: Any) -> None:
    """A trial names its sketch without a foreign key, so no cascade would reach it."""
    from recognition.models import Sketch
    from sketchsite.scrubbing import scrub_soon

    sketches = Sketch.objects.filter(id__in=instance.trials.values("sketch_id"))
    list(sketches.select_for_update())  # waits for any stroke that is being stored
    sketches.delete()
    if not instance.preview:
        scrub_soon()
