"""From held-out answers to a report's figures."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from recognition.symbols.dataset import Dataset, Folds
from recognition.symbols.measuring.evaluation import Outcome, describe_folds, scores
from recognition.symbols.model import Answer, Picture
from sketchsite.review.figures import Accuracy, Class, Figures


def figures_of(
    data: Dataset,
    folds: Folds,
    held_out: Mapping[int, Answer],
    within_writer: Mapping[int, Answer],
    pictures: list[Picture],
) -> Figures:
    """The answers are by row of `data`, and the pictures by class."""
    sizes = Counter(data.classes.tolist())
    given: list[Counter[str]] = [Counter() for _ in data.labels]
    by_writer: defaultdict[int, dict[int, Answer]] = defaultdict(dict)
    for row, answer in held_out.items():
        if writer := data.writers[row]:
            by_writer[int(writer)][row] = answer
        given[data.classes[row]][answer.candidates[0].label] += 1
    return Figures(
        procedure=describe_folds(data, folds) if held_out else "Nothing could be tested: no class has two sketches.",
        separated=folds.by_writer,
        writers=len(set(data.writers)),
        held_out=_accuracy(data, held_out),
        within_writer=_accuracy(data, within_writer),
        by_writer={id: found for id, answers in by_writer.items() if (found := _accuracy(data, answers))},
        classes={
            label: Class(sizes[number], pictures[number], dict(given[number].most_common()))
            for number, label in enumerate(data.labels)
        },
    )


def _accuracy(data: Dataset, answers: Mapping[int, Answer]) -> Accuracy | None:
    if not answers:
        return None
    found = scores([Outcome(data.labels[data.classes[row]], answer, 0.0, True) for row, answer in answers.items()])
    return Accuracy(found.sketches, len({data.writers[row] for row in answers}), found.top1, found.top3)
