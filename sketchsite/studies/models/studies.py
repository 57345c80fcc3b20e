"""A study, its consent texts, its prompts and its links."""

import secrets
import uuid
from typing import Any

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Max, Q
from django.template.defaultfilters import linebreaks_filter, urlize
from django.urls import reverse
from django.utils import timezone

from sketchsite.formatting import formatted

MAX_LABEL = 200
LONGEST_PATIENCE_MINUTES = 60 * 24 * 365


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

    class Assignment(models.TextChoices):
        WITHIN = "within", "Within participants"
        BETWEEN = "between", "Between participants"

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
    assignment = models.CharField(max_length=8, choices=Assignment, default=Assignment.WITHIN)
    entry = models.CharField("way in", max_length=8, choices=Entry, default=Entry.SHARED)
    parameters = models.CharField(
        "URL parameters",
        max_length=300,
        blank=True,
        help_text="Names to keep from the link, separated by commas. The first identifies a person, who can take part"
        " once. For Prolific: PROLIFIC_PID, STUDY_ID, SESSION_ID. For SONA: id.",
    )
    finish_url = models.CharField(
        "finishing URL",
        max_length=1_000,
        blank=True,
        help_text="Where participants go at the end. {id} stands for the parameter id,"
        " and {code} for the completion code.",
    )
    cap = models.PositiveIntegerField(
        "most participants",
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text="Counts those who finished or are still at it. Empty means no limit.",
    )
    patience = models.PositiveIntegerField(
        "dropped out after",
        default=120,
        validators=[MinValueValidator(1), MaxValueValidator(LONGEST_PATIENCE_MINUTES)],
        help_text="Minutes without a step, after which a participant's place goes to the next who joins.",
    )
    needs_pen = models.BooleanField("needs a pen", default=False, help_text="Checked before consent.")
    least_screen = models.CharField(
        "smallest screen",
        max_length=16,
        blank=True,
        help_text="Such as 1024 x 768, in CSS pixels and either way up. Checked before consent.",
    )
    is_example = models.BooleanField("example", default=False, editable=False)
    key = models.UUIDField(default=uuid.uuid4, editable=False)
    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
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

    def parameter_names(self) -> list[str]:
        return self.parameters.replace(",", " ").split()


class Consent(models.Model):
    """Rows are never changed."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="consents")
    version = models.PositiveIntegerField()
    text = models.TextField()
    is_markdown = models.BooleanField(default=True, help_text="What was agreed to as plain text stays plain.")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "version"], name="one_consent_a_version")]

    def __str__(self) -> str:
        return f"Version {self.version}"

    def html(self) -> str:
        return formatted(self.text) if self.is_markdown else linebreaks_filter(urlize(self.text))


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
