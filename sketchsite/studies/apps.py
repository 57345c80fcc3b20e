from typing import Any

from django.apps import AppConfig
from django.db.models.signals import pre_delete


class StudiesConfig(AppConfig):
    name = "sketchsite.studies"

    def ready(self) -> None:
        pre_delete.connect(_delete_traces, sender=self.get_model("Participant"))


def _delete_traces(instance: Any, **kwargs: Any) -> None:
    """What no cascade reaches: sketches, which a trial names without a foreign key, and prepared downloads."""
    from recognition.models import Sketch
    from sketchsite.scrubbing import scrub_soon
    from sketchsite.studies.exchange.downloads import start_over

    sketches = Sketch.objects.filter(id__in=instance.trials.values("sketch_id"))
    list(sketches.select_for_update())  # waits for any stroke that is being stored
    sketches.delete()
    if not instance.preview:
        start_over(instance.study_id)
        scrub_soon()
