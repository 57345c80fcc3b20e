"""The vocabularies that people without accounts make, and the canvases on which they try any vocabulary.

Rows point at the key of the browser that made them. A recovery link moves keys between owners, so they follow it.
"""

import hashlib
import unicodedata
import uuid
from collections.abc import Sequence
from typing import Any

import msgspec
import numpy as np
from django.db import models, transaction
from django.db.models import Max, Sum
from django.db.models.functions import Length
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.urls import reverse

from recognition.ink.formats import jsonl
from recognition.ink.sample import Sample
from recognition.live.announce import grant_ended
from recognition.models import Sketch, StoredItem
from recognition.sketch.patches import AnswerItem
from recognition.symbols.model import SymbolError, checked, picture_of
from recognition.trained.models import Version
from sketchsite.accounts.browser import Browser
from sketchsite.accounts.models import Key
from sketchsite.symbols import limits
from sketchsite.symbols.limits import RefusedError

OWN_PREFIX = "own-"
TRAINED_PREFIX = "trained-"


def vocabulary_group(slug: str) -> str:
    """The group of the sockets that draw under a vocabulary."""
    return f"vocabulary.{slug}"


def clean_name(text: str, what: str) -> str:
    """One spelling for names that look the same."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not 0 < len(name) <= limits.MAX_NAME or any(unicodedata.category(each) in ("Cc", "Cs") for each in name):
        raise RefusedError(f"A {what} needs a name of 1 to {limits.MAX_NAME} printable characters.")
    return name


class OwnedQuerySet(models.QuerySet[Any]):
    def of(self, browser: Browser) -> "OwnedQuerySet":
        return self.filter(key__owner__keys=browser.digest)


class Vocabulary(models.Model):
    """Either taught by examples or described in files."""

    class Kind(models.TextChoices):
        TAUGHT = "taught"
        DESCRIBED = "described"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    key = models.ForeignKey(Key, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=16, choices=Kind)
    title = models.CharField(max_length=limits.MAX_NAME)
    basis = models.UUIDField(default=uuid.uuid4, help_text="New after every change but teaching. Caches go by it.")
    fitted_through = models.BigIntegerField(default=0, help_text="Examples up to this id are fitted together.")
    created = models.DateTimeField(auto_now_add=True)

    objects = OwnedQuerySet.as_manager()

    class Meta:
        ordering = ["created"]
        verbose_name_plural = "vocabularies"

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("symbols:vocabulary", args=[self.id])

    @classmethod
    def start(cls, browser: Browser, kind: Kind, title: str) -> "Vocabulary":
        title = clean_name(title, "vocabulary")
        if cls.objects.of(browser).count() >= limits.MAX_VOCABULARIES:
            raise RefusedError(f"You have {limits.MAX_VOCABULARIES} vocabularies, which is the limit. Delete one.")
        browser.saved_owner()
        return cls.objects.create(key_id=browser.digest, kind=kind, title=title)

    @property
    def slug(self) -> str:
        return OWN_PREFIX + self.id.hex

    @property
    def is_taught(self) -> bool:
        return self.kind == self.Kind.TAUGHT

    @transaction.atomic
    def add(self, examples: Sequence["Example"], refit: bool = False) -> int:
        """Keeps all of the examples or none, and says how many it did not have already."""
        self._lock()
        before = self.examples.count()
        for example in examples:
            example.vocabulary = self
        Example.objects.bulk_create(examples, batch_size=500, ignore_conflicts=True)
        count = self.examples.count()
        held = self.examples.aggregate(size=Sum(Length("line"), default=0), last=Max("id", default=0))
        if count > limits.MAX_EXAMPLES or held["size"] > limits.MAX_VOCABULARY_BYTES:
            raise RefusedError(limits.FULL)
        if self.examples.values("label").distinct().count() > limits.MAX_CLASSES:
            raise RefusedError(f"A vocabulary holds at most {limits.MAX_CLASSES:,} classes, so nothing was added.")
        if refit and count > before:
            self._rebase(fitted_through=held["last"])
        return count - before

    @transaction.atomic
    def forget(self, examples: models.QuerySet["Example"]) -> None:
        self._lock()
        examples.delete()
        self._rebase()

    @transaction.atomic
    def describe(self, files: Sequence[tuple[str, bytes]]) -> None:
        """Replaces the descriptions with files that are known to load."""
        self._lock()
        self.files.all().delete()
        DescriptionFile.objects.bulk_create(DescriptionFile(vocabulary=self, name=n, data=data) for n, data in files)
        self._rebase()

    @transaction.atomic
    def discard(self) -> None:
        Sketch.objects.filter(canvas__vocabulary=self.slug).delete()
        self.delete()

    def _lock(self) -> None:
        """Changes come one at a time, so examples are committed in the order of their ids."""
        if not Vocabulary.objects.select_for_update().filter(id=self.id).first():
            raise RefusedError("This vocabulary was deleted.")

    def _rebase(self, **fields: int) -> None:
        Vocabulary.objects.filter(id=self.id).update(basis=uuid.uuid4(), **fields)
        self.refresh_from_db()


class Example(models.Model):
    vocabulary = models.ForeignKey(Vocabulary, models.CASCADE, related_name="examples")
    label = models.CharField(max_length=limits.MAX_NAME)
    digest = models.CharField(max_length=64, help_text="Of the line, so that sending a sketch twice keeps it once.")
    picture = models.JSONField()
    line = models.TextField(help_text="The sketch as a line of JSON Lines.")

    class Meta:
        indexes = [models.Index(fields=["vocabulary", "label", "id"], name="example_class")]
        constraints = [models.UniqueConstraint(fields=["vocabulary", "digest"], name="one_example_a_digest")]

    def __str__(self) -> str:
        return self.label

    @classmethod
    def of(cls, sample: Sample) -> "Example":
        """An unsaved example, or RefusedError."""
        label = clean_name(sample.label or "", "class")
        if len(sample.strokes) > limits.MAX_STROKES or sum(map(len, sample.strokes)) > limits.MAX_POINTS:
            raise RefusedError(f"A sketch has at most {limits.MAX_STROKES} strokes and {limits.MAX_POINTS:,} points.")
        try:
            ink = checked(sample.strokes)
        except SymbolError as error:
            raise RefusedError(str(error)) from None
        line = jsonl.write(Sample(ink, label, sample.writer))
        return cls(label=label, digest=hashlib.sha256(line).hexdigest(), picture=picture_of(ink), line=line.decode())

    def as_sample(self) -> Sample:
        record = msgspec.json.decode(self.line)
        return Sample([np.array(stroke, float) for stroke in record["strokes"]], self.label, record["writer"])


class DescriptionFile(models.Model):
    vocabulary = models.ForeignKey(Vocabulary, models.CASCADE, related_name="files")
    name = models.CharField(max_length=255)
    data = models.BinaryField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Canvas(models.Model):
    """What an owner last drew under one vocabulary. Delete it by deleting its sketch."""

    sketch = models.OneToOneField(Sketch, models.CASCADE, primary_key=True)
    key = models.ForeignKey(Key, models.PROTECT, related_name="+")
    vocabulary = models.CharField(max_length=100, db_index=True, help_text="Its slug.")

    objects = OwnedQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "canvases"

    def __str__(self) -> str:
        return f"Canvas for {self.vocabulary}"


@receiver(pre_delete, sender=Version)
def _on_version_deleted(instance: Version, **kwargs: Any) -> None:
    """Stored answers hold pictures of training sketches, which must not outlive a participant's withdrawal."""
    blank = msgspec.json.encode(AnswerItem(AnswerItem.ID, (), {"symbols": [], "message": None})).decode()
    slug = TRAINED_PREFIX + instance.recogniser.name
    StoredItem.objects.filter(sketch__canvas__vocabulary=slug, kind="answer").update(body=blank)
    grant_ended(vocabulary_group(slug))
