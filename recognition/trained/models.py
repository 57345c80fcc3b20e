"""A recogniser is a name for a series of models, of which at most one is active.

Whoever uses one asks for `active_version` each time, so activating, rolling back and deleting need no restart.
"""

import uuid
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import F, Q
from django.db.models.signals import post_delete
from django.dispatch import receiver

if TYPE_CHECKING:
    from django.contrib.auth.models import AnonymousUser, User

    from recognition.symbols.model import Model

BUILT_IN = ("shapes", "coa")
CACHED_MODELS = 8


def not_built_in(name: str) -> None:
    """Refuses a name that `--model` already takes."""
    if name.lower() in BUILT_IN:
        raise ValidationError(f"“{name}” is the name of a built-in recogniser.")


class RecogniserQuerySet(models.QuerySet["Recogniser"]):
    """Who may manage, see and use which recognisers."""

    def managed_by(self, user: "User | AnonymousUser") -> "RecogniserQuerySet":
        if not user.is_active:
            return self.none()
        return self.all() if user.is_superuser else self.filter(researchers=user.pk)

    def visible_to(self, user: "User | AnonymousUser") -> "RecogniserQuerySet":
        """Those that are published, or are the user's."""
        return self.filter(Q(published=True) | Q(pk__in=self.managed_by(user)))

    def usable_by(self, user: "User | AnonymousUser") -> "RecogniserQuerySet":
        """The visible ones that have an active version."""
        return self.visible_to(user).filter(versions__active=True)


class Recogniser(models.Model):
    """A named series of trained versions, of which the active one answers."""

    name = models.SlugField(
        max_length=80, unique=True, validators=[not_built_in], help_text="For sketchsite recognize symbol --model NAME."
    )
    title = models.CharField(max_length=200, blank=True, help_text="Its name on the Symbols page.")
    published = models.BooleanField(
        default=False,
        help_text="Anyone may use it on the Symbols page, and see one training sketch of each class.",
    )
    researchers = models.ManyToManyField(
        settings.AUTH_USER_MODEL, blank=True, related_name="recognisers", help_text="They may use it unpublished."
    )
    last_number = models.PositiveIntegerField(default=0, editable=False)

    objects = RecogniserQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title or self.name

    def active_version(self) -> "Version | None":
        return self.versions.filter(active=True).first()

    def add_version(self, model: "Model") -> "Version":
        """Stores the model, inactive, under a number that no version of this recogniser has had."""
        from recognition.trained.packing import pack

        return self.add_packed(pack(model), len(model.labels))

    @transaction.atomic
    def add_packed(self, data: bytes, classes: int) -> "Version":
        """For callers that pack the model before they open a transaction, as packing takes a while."""
        Recogniser.objects.filter(pk=self.pk).update(last_number=F("last_number") + 1)
        self.refresh_from_db(fields=["last_number"])
        return self.versions.create(number=self.last_number, classes=classes, data=data)


class VersionManager(models.Manager["Version"]):
    """Leaves a version's model file in the database until it is asked for."""

    def get_queryset(self) -> models.QuerySet["Version"]:
        return super().get_queryset().defer("data")


class Version(models.Model):
    """Only `active` ever changes. Deleting the active version leaves its recogniser with none."""

    recogniser = models.ForeignKey(Recogniser, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    active = models.BooleanField(default=False)
    classes = models.PositiveIntegerField()
    created = models.DateTimeField(auto_now_add=True)
    key = models.UUIDField(default=uuid.uuid4, unique=True, help_text="Unlike an id, not reused after a restore.")
    data = models.BinaryField(help_text="A model file, as sketchsite train writes it.")

    objects = VersionManager()

    class Meta:
        base_manager_name = "objects"
        ordering = ["recogniser_id", "-number"]
        constraints = [
            models.UniqueConstraint(fields=["recogniser", "number"], name="one_version_a_number"),
            models.UniqueConstraint(fields=["recogniser"], condition=Q(active=True), name="one_active_version"),
        ]

    def __str__(self) -> str:
        return f"{self.recogniser.name}, version {self.number}"

    @transaction.atomic
    def activate(self) -> None:
        """Rolling back is activating an older version. Raises DoesNotExist, and changes nothing, for a deleted one."""
        recogniser = Recogniser.objects.select_for_update().filter(pk=self.recogniser_id).first()
        Version.objects.filter(recogniser=recogniser, active=True).update(active=False)
        Version.objects.filter(pk=self.pk).update(active=True)
        self.refresh_from_db(fields=["active"])

    def load(self) -> "Model":
        """From this process's cache. Raises ModelFileError, or DoesNotExist if it was deleted meanwhile."""
        return _load(self.key)


@lru_cache(CACHED_MODELS)
def _load(key: uuid.UUID) -> "Model":
    # Every command imports this module, and few of them need the symbol recognisers.
    from recognition.trained.packing import unpack

    data, name, number = Version.objects.values_list("data", "recogniser__name", "number").get(key=key)
    return unpack(bytes(data), f"Version {number} of {name}")


@receiver(post_delete, sender=Version)
def _on_version_deleted(**kwargs: Any) -> None:
    _load.cache_clear()
