"""How well a model does on labelled sketches."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from recognition.ink.sample import Ink, Points, Sample
from recognition.symbols.dataset import Dataset, Folds, evenly_chosen
from recognition.symbols.forest import model as forest
from recognition.symbols.forest.templates import Templates
from recognition.symbols.model import Answer, Model
from recognition.symbols.prototypes import model as prototypes
from recognition.symbols.stages.cascade import Cascade

FIRST_STAGES = (forest.STAGE, prototypes.STAGE)
CALIBRATION_BINS = 15
MAX_MATCHED_ALONE = 500  # sketches; matching every template is slow
MIXED_WRITERS = "so the figures may be better than a new writer would see."


class Outcome(NamedTuple):
    """A model's answer for one labelled sketch."""

    truth: str
    answer: Answer
    seconds: float  # of processor time
    learnt: bool  # whether the model has the true class at all


class Scores(NamedTuple):
    """Shares from 0 to 1. All but the last two are over the sketches of classes that the model has."""

    sketches: int
    top1: float
    top3: float
    calibration_error: float
    turned_away: float
    passed_on: float
    milliseconds: float
    strangers: int
    strangers_unknown: float


def outcomes(recognize: Callable[[Ink], Answer], labels: Iterable[str], samples: Iterable[Sample]) -> list[Outcome]:
    """What `recognize`, whose classes are `labels`, says of each sample."""
    found, known = [], set(labels)
    for sample in samples:
        start = time.thread_time()
        answer = recognize(sample.strokes)
        found.append(Outcome(str(sample.label), answer, time.thread_time() - start, sample.label in known))
    return found


def outcomes_by_stage(model: Model, test: Dataset, progress: bool = False) -> dict[str, list[Outcome]]:
    """For a cascade: each stage alone, then the stages together."""
    every = np.arange(len(test.inks))
    runs: dict[str, tuple[Callable[[Ink], Answer], np.ndarray]] = {}
    if isinstance(model, Cascade):
        runs["first stage"] = model.first.recognize, every
        for stage in model.stages:
            if isinstance(stage, Templates):
                runs["templates alone"] = stage.recognize, evenly_chosen(every, MAX_MATCHED_ALONE)
    runs["cascade" if runs else "default"] = model.recognize, every
    return {
        name: outcomes(recognize, model.labels, test.samples(tqdm(rows, f"Testing ({name})", disable=not progress)))
        for name, (recognize, rows) in runs.items()
    }


def scores(found: Sequence[Outcome]) -> Scores:
    """The outcomes summed up."""
    learnt = [outcome for outcome in found if outcome.learnt]
    strangers = [outcome.answer.unknown for outcome in found if not outcome.learnt]
    answers = [outcome.answer for outcome in learnt]
    right = [outcome.answer.candidates[0].label == outcome.truth for outcome in learnt]
    return Scores(
        sketches=len(learnt),
        top1=_mean(right),
        top3=_mean([outcome.truth in dict(outcome.answer.candidates[:3]) for outcome in learnt]),
        calibration_error=calibration_error(np.array([answer.candidates[0].confidence for answer in answers]), right),
        turned_away=_mean([answer.unknown for answer in answers]),
        passed_on=_mean([answer.stage not in FIRST_STAGES for answer in answers]),
        milliseconds=1000 * _mean([outcome.seconds for outcome in learnt]),
        strangers=len(strangers),
        strangers_unknown=_mean(strangers),
    )


def _mean(values: Sequence[float]) -> float:
    return sum(values) / max(len(values), 1)


def calibration_error(confidences: Points, right: Sequence[bool]) -> float:
    """Expected calibration error: the mean gap between confidence and accuracy, in bins of equal width.

    >>> calibration_error(np.array([0.75, 0.75]), [True, False])
    0.25
    """
    bins = np.minimum(confidences * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, confidences - np.array(right))).sum() / max(len(right), 1))


def confusions(found: Iterable[Outcome]) -> Counter[tuple[str, str]]:
    """How often each class was taken for each other."""
    pairs = ((outcome.truth, outcome.answer.candidates[0].label) for outcome in found if outcome.learnt)
    return Counter(pair for pair in pairs if pair[0] != pair[1])


def describe_folds(data: Dataset, folds: Folds) -> str:
    """Whether writers were kept apart, and what could not be tested."""
    title, nameless = f"{len(folds.splits)}-fold cross-validation", sum(not writer for writer in data.writers)
    if folds.by_writer:
        text = f"{title}, with each writer in one fold only."
        if nameless:
            text += f" The {nameless:,} sketches that name no writer are treated as one writer's."
    else:
        cause = "the sketches name none" if nameless == len(data.inks) else "most classes have only one"
        text = f"{title}. Writers could not be separated, because {cause}, {MIXED_WRITERS}"
    if untested := len(data.inks) - sum(len(test) for _, test in folds.splits):
        text += f" Not tested, as no other fold has their class: {untested:,} of the sketches."
    return text


def describe_writers(train: Dataset, test: Dataset) -> str:
    """Whether the test's writers are new to the model, as a sentence."""
    if not all([*train.writers, *test.writers]):
        return f"Writers could not be checked, because some sketches name none, {MIXED_WRITERS}"
    if shared := set(train.writers) & set(test.writers):
        return f"Writers are not separate (the two sets share {len(shared):,}), {MIXED_WRITERS}"
    return "No writer is in both the training and the test sketches."


def score_table(rows: dict[str, Scores]) -> str:
    """The scores as lines of text, each under its name."""
    width = max(map(len, rows))
    lines = [f"{'':{width}}  sketches   top1   top3    ECE  unknown  passed on  ms each"]
    lines += [
        f"{name:{width}}  {row.sketches:8,}  {100 * row.top1:5.1f}  {100 * row.top3:5.1f}  {row.calibration_error:5.3f}"
        f"  {row.turned_away:7.1%}  {row.passed_on:9.1%}  {row.milliseconds:7.2f}"
        for name, row in rows.items()
    ]
    return "\n".join(lines)
