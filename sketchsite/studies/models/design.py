"""A study's design: the blocks that participants go through, and the conditions that are compared."""

from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from sketchsite.studies.models.studies import Prompt, Study
from sketchsite.studies.questionnaires.items import Item, items_of
from sketchsite.studies.questionnaires.scales import SCALES, Scale

MAX_TEXT = 50_000
MAX_TRIALS = 5_000
LONGEST_TRIAL_SECONDS = 3_600
SETTINGS = ("feedback", "recogniser", "gestures", "time_limit", "keep_prompt")


class Setting(models.Model):
    """How trials behave."""

    feedback = models.BooleanField(
        "live feedback", default=False, help_text="Show how the ink is read, as it is drawn."
    )
    recogniser = models.SlugField(
        max_length=80,
        blank=True,
        db_index=False,
        help_text="Reads symbols, for the feedback and to score them. Graphs need none.",
    )
    gestures = models.BooleanField(
        default=True, help_text="In a graph with live feedback, scribbling out deletes and a ring selects."
    )
    time_limit = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(LONGEST_TRIAL_SECONDS)],
        help_text="Seconds for each trial. Empty means no limit.",
    )
    keep_prompt = models.BooleanField(
        "prompt stays in view",
        default=True,
        help_text="Otherwise it is hidden at the first ink, and drawn from memory.",
    )

    class Meta:
        abstract = True

    def settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in SETTINGS}

    def summary(self) -> list[str]:
        """The settings in a few words each."""
        said = {
            "Live feedback" if self.feedback else "No feedback": True,
            f"Recogniser: {self.recogniser}": self.recogniser,
            "Gestures" if self.gestures else "No gestures": self.feedback,
            "Prompt in view" if self.keep_prompt else "From memory": True,
            f"{self.time_limit} s a trial": self.time_limit,
        }
        return [words for words, applies in said.items() if applies]


class Content(models.Model):
    """What a block shows before any trials."""

    class Kind(models.TextChoices):
        PAGE = "page"
        TRIALS = "trials"
        QUESTIONNAIRE = "questionnaire"

    kind = models.CharField(max_length=16, choices=Kind)
    title = models.CharField(max_length=120, help_text="Its heading for participants, and its name in exports.")
    text = models.TextField(blank=True, max_length=MAX_TEXT)
    items = models.JSONField(default=list, blank=True, help_text="A questionnaire's: see questionnaires.items.Item.")
    scale = models.CharField(max_length=8, blank=True, help_text="The standard questionnaire that it is, if any.")

    class Meta:
        abstract = True

    def questions(self) -> list[Item]:
        return items_of(self.items)

    def standard(self) -> Scale | None:
        return SCALES.get(self.scale)


class Choice(Setting):
    """Settings, and the prompts that they go with."""

    all_prompts = models.BooleanField("all prompts", default=True, help_text="Including those that are added later.")
    prompts = models.ManyToManyField(Prompt, blank=True, related_name="+", verbose_name="only these prompts")

    class Meta:
        abstract = True

    def among(self, prompts: models.QuerySet[Prompt]) -> models.QuerySet[Prompt]:
        return prompts if self.all_prompts else prompts.filter(id__in=self.prompts.values("id"))


class Condition(Choice):
    """It takes the place of the settings of each block that varies, and narrows its prompts."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="conditions")
    name = models.CharField(max_length=60, help_text="For exports and plots. Participants never see it.")
    text = models.TextField("instructions", blank=True, max_length=MAX_TEXT)

    class Meta:
        ordering = ["id"]
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["study", "name"], name="one_condition_a_name")]

    def __str__(self) -> str:
        return self.name


class Block(Content, Choice):
    """A page, a questionnaire or a run of trials. Neighbours that vary are gone through together, in each condition."""

    class Order(models.TextChoices):
        FIXED = "fixed", "Fixed: as the prompts are listed"
        SHUFFLED = "shuffled", "Shuffled for each participant"
        LATIN = "latin", "Balanced Latin square"

    study = models.ForeignKey(Study, models.CASCADE, related_name="blocks")
    position = models.PositiveIntegerField(default=0)
    varies = models.BooleanField("run in each condition", default=False)
    confirmed = models.BooleanField(default=False, help_text="The researcher has checked a standard scale's wording.")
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

    class Meta:
        ordering = ["position", "id"]
        default_permissions = []

    def __str__(self) -> str:
        return self.title

    def prompts_in(self, condition: Condition | None = None) -> models.QuerySet[Prompt]:
        """Those that a new participant could be given."""
        own = self.among(Prompt.objects.filter(study=self.study_id, in_use=True))
        return condition.among(own) if condition else own

    def trial_count(self, condition: Condition | None) -> int:
        prompts = self.prompts_in(condition).count() if self.kind == Block.Kind.TRIALS else 0
        return prompts and min(prompts, self.quota or prompts) * self.repetitions + self.practice_trials
