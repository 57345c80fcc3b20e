"""A study, its consent texts, its prompts and its links."""

import secrets
import uuid
from typing import Any

from django.conf import settings
from django.core.validators import MinValueValidator
from django.db import models
from django.db.models import Max, Q
from django.urls import reverse
from django.utils import timezone

MAX_LABEL = 200
MAX_TRIALS = 5_000


def new_token() -> str:
    return secrets.token_urlsafe(18)


class StudyQuerySet(models.QuerySet["Study"]):
    def visible_to(self, user: Any) -> "StudyQuerySet":
        """Those whose sketches the user may see and label. Every list, look-up and picture goes by this."""
        return self._shared(user, Study.researchers, Study.reviewers)

    def managed_by(self, user: Any) -> "StudyQuerySet":
        """Those that the user may also change, export, train on and delete from, given the permission."""
        return self._shared(user, Study.researchers)

    def _shared(self, user: Any, *teams: Any) -> "StudyQuerySet":
        if not (user.is_active and user.is_staff):
            return self.none()
        if user.is_superuser:
            return self.all()
        rule = Q(owner=user)
        for team in teams:
            rule |= Q(id__in=team.through.objects.filter(user=user).values("study"))
        return self.filter(rule)


class Study(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft"
        OPEN = "open"
        CLOSED = "closed"

    class Order(models.TextChoices):
        FIXED = "fixed", "Fixed: as the prompts are listed"
        SHUFFLED = "shuffled", "Shuffled for each participant"
        LATIN = "latin", "Balanced Latin square"

    class Entry(models.TextChoices):
        SHARED = "shared", "One shared link"
        SINGLE = "single", "Single-use links"

    title = models.CharField(max_length=120)
    slug = models.SlugField("short name", unique=True, help_text="Names the study in commands and exported files.")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="studies")
    researchers = models.ManyToManyField(
        settings.AUTH_USER_MODEL, blank=True, related_name="+", help_text="They can change, export and delete."
    )
    reviewers = models.ManyToManyField(
        settings.AUTH_USER_MODEL, blank=True, related_name="+", help_text="They can see and label sketches."
    )
    state = models.CharField(max_length=8, choices=State, default=State.DRAFT)
    instructions = models.TextField(blank=True, help_text="Shown after consent, before the first prompt.")
    repetitions = models.PositiveSmallIntegerField(
        default=1, validators=[MinValueValidator(1)], help_text="How often a participant draws each prompt."
    )
    order = models.CharField(max_length=8, choices=Order, default=Order.SHUFFLED)
    quota = models.PositiveIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text="Prompts for each participant, the least covered first. Empty means all.",
    )
    practice_trials = models.PositiveSmallIntegerField(default=0, help_text="They come first, and are not exported.")
    feedback = models.BooleanField("live feedback", default=False, help_text="Show how each sketch is read.")
    recogniser = models.SlugField(
        max_length=80, blank=True, db_index=False, help_text="For live feedback. Graphs need none."
    )
    entry = models.CharField("way in", max_length=8, choices=Entry, default=Entry.SHARED)
    is_example = models.BooleanField("example", default=False, editable=False)
    key = models.UUIDField(default=uuid.uuid4, editable=False)
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    enrolled = models.PositiveIntegerField(default=0, editable=False, help_text="Counts those who withdrew too.")
    created = models.DateTimeField(default=timezone.now, editable=False)

    objects = StudyQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "studies"
        permissions = [("export_study", "Can export study")]

    def __str__(self) -> str:
        return self.title

    def consent(self) -> "Consent | None":
        return self.consents.order_by("version").last()

    def set_consent(self, text: str) -> None:
        """A changed text is a new version, since people may have agreed to the old one."""
        current = self.consent()
        if text and (current is None or current.text != text):
            self.consents.create(version=current.version + 1 if current else 1, text=text)

    def link(self) -> str:
        return reverse("studies:enter", args=[self.token])

    def key_of(self, code: str) -> uuid.UUID:
        """The key of the participant with this pseudonym."""
        return uuid.uuid5(self.key, code)

    def next_position(self) -> int:
        return (self.prompts.aggregate(last=Max("position"))["last"] or 0) + 1

    def lacks_recogniser(self) -> bool:
        return self.feedback and not self.recogniser and self.prompts.filter(graph="", in_use=True).exists()

    def problems(self) -> list[str]:
        """Why nobody can take part yet."""
        prompts = self.prompts.filter(in_use=True).count()
        trials = min(prompts, self.quota or prompts) * self.repetitions + self.practice_trials
        checks = {
            "It has no consent text.": self.consent() is None,
            "It has no prompts.": not prompts,
            # One that is open already goes on without the feedback, and is not shut to those who have its link.
            "Its live feedback has no recogniser.": self.state != Study.State.OPEN and self.lacks_recogniser(),
            f"A participant would get {trials:,} trials, and the limit is {MAX_TRIALS:,}. Set a quota.": (
                trials > MAX_TRIALS
            ),
        }
        return [problem for problem, found in checks.items() if found]


class Consent(models.Model):
    """Rows are never changed."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="consents")
    version = models.PositiveIntegerField()
    text = models.TextField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "version"], name="one_consent_a_version")]

    def __str__(self) -> str:
        return f"Version {self.version}"


class Question(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="questions")
    text = models.CharField("question", max_length=200)
    choices = models.CharField(max_length=1000, blank=True, help_text="Separated by ; or empty for a typed answer.")

    class Meta:
        ordering = ["id"]
        verbose_name = "background question"

    def __str__(self) -> str:
        return self.text

    def options(self) -> list[str]:
        return [choice.strip() for choice in self.choices.split(";") if choice.strip()]


class Prompt(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="prompts")
    label = models.CharField(max_length=MAX_LABEL, help_text="The class that its sketches are stored under.")
    text = models.TextField(blank=True, help_text="What participants read. A prompt with nothing else shows its label.")
    position = models.PositiveIntegerField(default=0, help_text="Its place in a fixed order.")
    in_use = models.BooleanField(default=True, help_text="Switch it off to give it to no new participant.")
    example = models.JSONField(null=True, blank=True, help_text="A list of strokes, each a list of [x, y].")
    graph = models.TextField("graph to copy", blank=True)
    picture_type = models.CharField(max_length=16, blank=True, editable=False)
    picture = models.BinaryField(null=True)

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.label


class Invitation(models.Model):
    """A single-use link. It does not say who used it, or a list of addressees would name the participants."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    used = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Link {self.pk}"

    def link(self) -> str:
        return reverse("studies:enter", args=[self.token])
