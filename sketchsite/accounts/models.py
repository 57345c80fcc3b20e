"""People without accounts, known by the secrets in their browsers."""

from django.db import models, transaction
from django.db.models import F


class Owner(models.Model):
    """One person, known only by the keys in their browsers."""

    options = models.JSONField(default=dict, help_text="Those that the owner has chosen.")
    handwriting_version = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        db_table = "boards_owner"

    def __str__(self) -> str:
        return f"Owner {self.pk}"

    def handwriting_changed(self) -> None:
        Owner.objects.filter(id=self.id).update(handwriting_version=F("handwriting_version") + 1)

    @transaction.atomic
    def absorb(self, other: "Owner") -> None:
        """Takes over all that the other has, browsers included. This owner's options win."""
        if other != self:
            _hand_over(other, self)
            self.options = other.options | self.options
            self.save(update_fields=["options"])
            self.handwriting_changed()
            other.delete()


class Key(models.Model):
    """The hash of one browser's secret. The database alone opens no board."""

    digest = models.CharField(primary_key=True, max_length=64)
    owner = models.ForeignKey(Owner, models.CASCADE, related_name="keys")

    class Meta:
        db_table = "boards_key"

    def __str__(self) -> str:
        return f"Key of {self.owner}"


def _hand_over(old: models.Model, new: models.Model) -> None:
    """Makes every row that points at `old`, in whichever app, point at `new`."""
    for relation in old._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel):
            name = relation.field.name
            relation.field.model._base_manager.filter(**{name: old}).update(**{name: new})
