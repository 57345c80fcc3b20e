"""A small study with something on every page. Its ink is simulated."""

from collections.abc import Iterator
from itertools import product

import msgspec
import numpy as np
from django.contrib.auth.models import User
from django.db import transaction

from recognition.ink.sample import Points, Sample
from sketchsite.studies.design import pictures
from sketchsite.studies.design.editing import add_block
from sketchsite.studies.design.forms import unused
from sketchsite.studies.exchange.importing import import_samples
from sketchsite.studies.models import Study
from sketchsite.studies.questionnaires.items import Item

SLUG = "example"
WRITERS = 6
REPETITIONS = 3
POINTS_A_STROKE = 61
MISLABELLED = {(1, "square", 0): "circle", (3, "star", 1): "triangle", (4, "arrow", 2): "cross"}
"""By writer, shape and repetition, for the review queue to find."""
CONSENT = """This is an example study, for trying Sketchsite out.

It records how your pen moves, with time, pressure and tilt, and the size of your screen. This site's researchers can \
see, export and train recognisers on what you draw."""


def _ring(corners: int, step: int = 1) -> Points:
    angles = 2 * np.pi * step * np.arange(corners + 1) / corners
    return np.column_stack([np.sin(angles), -np.cos(angles)])


SHAPES = {
    "circle": [_ring(32)],
    "triangle": [_ring(3)],
    "square": [np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])],
    "star": [_ring(5, step=2)],
    "arrow": [np.array([[-1, 0], [1, 0]]), np.array([[0.5, -0.4], [1, 0], [0.5, 0.4]])],
    "cross": [np.array([[-1, -1], [1, 1]]), np.array([[1, -1], [-1, 1]])],
}
COPIED = ("star", "arrow")
GRAPH = "A - B 3\nB - C 5\nA - C 4"


def open_example(title: str, slug: str, consent: str, owner: User | None) -> Study:
    """A new, empty study that is marked as an example. A slug that is taken gets a number."""
    free = unused(slug, Study.objects.values_list("slug", flat=True), "-")
    study = Study.objects.create(title=title, slug=free, owner=owner, is_example=True, state=Study.State.OPEN)
    study.set_consent(consent)
    return study


@transaction.atomic
def example_study(owner: User | None) -> Study:
    """The one that is there, or a new one."""
    if study := Study.objects.filter(is_example=True, conditions=None).first():
        return study
    study = open_example("Example: simple shapes", SLUG, CONSENT, owner)
    hand = Item("hand", "choice", "Which hand do you draw with?", choices=["Left", "Right", "Both"])
    add_block(study, "questionnaire", title="About you", items=msgspec.to_builtins([hand]))
    add_block(study, "trials", practice_trials=1, text="Draw each shape as you would on paper. It need not be neat.")
    for position, (label, strokes) in enumerate(SHAPES.items(), 1):
        prompt = study.prompts.create(label=label, text=f"Draw a {label}", position=position)
        if label in COPIED:
            prompt.text = f"Copy this {label}"
            prompt.example = [_through(150 + 100 * corners).T.round(1).tolist() for corners in strokes]
            prompt.picture_type, prompt.picture = pictures.of_example(prompt.example)
            prompt.save()
    kind, data = pictures.of_graph(GRAPH)
    study.prompts.create(
        label="weighted graph",
        text="Copy this graph",
        position=study.next_position(),
        graph=GRAPH,
        picture_type=kind,
        picture=data,
    )
    import_samples(study, _simulated())
    return study


def _simulated() -> Iterator[Sample]:
    rng = np.random.default_rng(0)
    for writer, label, repetition in product(range(WRITERS), SHAPES, range(REPETITIONS)):
        slant = 100 * (np.eye(2) + rng.normal(0, 0.08, (2, 2)))
        strokes = [_drawn(corners @ slant + 300, 600 * index, rng) for index, corners in enumerate(SHAPES[label])]
        yield Sample(strokes, MISLABELLED.get((writer, label, repetition), label), f"simulated-{writer + 1}")


def _through(corners: Points) -> Points:
    """Shape (2, POINTS_A_STROKE)."""
    along = np.linspace(0, len(corners) - 1, POINTS_A_STROKE)
    return np.array([np.interp(along, range(len(corners)), values) for values in corners.T])


def _drawn(corners: Points, start: float, rng: np.random.Generator) -> Points:
    """A wobbly line through the corners, with time, pressure and tilt."""
    along = np.linspace(0, 1, POINTS_A_STROKE)
    wobble = rng.normal(0, 0.8, (4, POINTS_A_STROKE)).cumsum(axis=1)
    pressure = 0.3 + 0.4 * np.sin(np.pi * along)
    line, tilt = _through(corners) + wobble[:2], 20 + wobble[2:]
    return np.column_stack([*line, start + 480 * along, pressure, *tilt]).round(2)
