"""The order of a board's pages."""

from typing import Any

from django.db import models
from django.db.models.signals import post_delete
from django.dispatch import receiver

from recognition.models import Sketch


class Page(models.Model):
    """A sketch's place among those of one `root`. A sketch that has never had a second page has no rows here."""

    sketch = models.OneToOneField(Sketch, models.CASCADE, primary_key=True, related_name="page")
    root = models.ForeignKey(Sketch, models.CASCADE, related_name="pages")
    """The page that was made first, wherever it now stands. Deleting that sketch deletes them all."""
    position = models.PositiveIntegerField()
    deleted = models.DateTimeField(null=True, blank=True)
    """A deleted page keeps its ink, and takes strokes that were still on their way, so it can be restored."""

    def __str__(self) -> str:
        return f"Page {self.position + 1}"


@receiver(post_delete, sender=Page)
def _delete_sketch(instance: Page, **kwargs: Any) -> None:
    if instance.sketch_id != instance.root_id:
        Sketch.objects.filter(id=instance.sketch_id).delete()
