"""The vocabularies that a visitor can choose, each under a slug, and who may use which."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from importlib.resources import files
from typing import Literal

from asgiref.sync import async_to_sync
from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Max, Min

from recognition.live.access import DeniedError
from recognition.live.engine.parent import engine
from recognition.shapes.descriptions.vocabulary import Vocabulary as Descriptions
from recognition.shapes.language import load_vocabulary
from recognition.shapes.matching import DescriptionRecognizer
from recognition.symbols.model import Model
from recognition.symbols.store import ModelFileError
from recognition.trained.models import Recogniser, Version
from sketchsite.accounts.browser import Browser
from sketchsite.symbols import answers, gallery, readers
from sketchsite.symbols.gallery import Class, Group
from sketchsite.symbols.learning import described_recognizer, taught_model
from sketchsite.symbols.models import OWN_PREFIX, TRAINED_PREFIX, Vocabulary
from sketchsite.symbols.readers import Read

EXAMPLE_FILE = files("recognition.shapes") / "examples" / "houses.xml"
TRAINED = "Trained in studies"
UNAVAILABLE = "This vocabulary was deleted, or is private to someone else."
UNTRAINED = "This recogniser has no version that can be used. Its researchers can train one."
HOUSE_MISSES = Group(
    [
        Class("Roof adrift", [[(4, 58), (66, 58), (66, 98), (4, 98), (4, 58)], [(34, 30), (65, 2), (96, 30)]]),
        Class(
            "Open roof",
            [[(12, 45), (88, 45), (88, 98), (12, 98), (12, 45)], [(12, 45), (36, 15)], [(64, 15), (88, 45)]],
        ),
    ],
    "Near misses",
    "Houses with one thing wrong, to see how that is explained.",
)

Viewer = User | AnonymousUser


@dataclass(frozen=True)
class Choice:
    """`descriptions` is set for the kind "described". `edition` changes when a page's pictures are outdated.

    `reader` gives what the engine reads with, and `version` changes whenever that does.
    """

    slug: str
    title: str
    kind: Literal["shapes", "coa", "described", "trained", "taught"]
    reader: Callable[[], Read]
    groups: Callable[[], list[Group]]
    own: Vocabulary | None = None
    descriptions: Callable[[], Descriptions] | None = None
    edition: Callable[[], str] = str
    version: Callable[[], Hashable] = str


@cache
def _houses() -> DescriptionRecognizer:
    return DescriptionRecognizer(load_vocabulary([(EXAMPLE_FILE.name, EXAMPLE_FILE.read_bytes())]))


@cache
def _map_symbols() -> list[Group]:
    """Drawn in the engine, since the first compiled function that this process ran would cost it 45 MB."""
    return async_to_sync(engine.call)(readers.map_gallery)


BUILT_IN = (
    Choice("shapes", "Shapes", "shapes", lambda: answers.read_shapes, gallery.shapes),
    Choice("coa", "Course-of-action symbols", "coa", lambda: answers.read_coa, _map_symbols),
    Choice(
        "houses",
        "Houses, from descriptions",
        "described",
        lambda: partial(readers.described, _houses()),
        lambda: [*gallery.described(_houses().vocabulary), HOUSE_MISSES],
        descriptions=lambda: _houses().vocabulary,
    ),
)


def _trained(recogniser: Recogniser) -> Choice:
    def model() -> Model | None:
        version = recogniser.active_version()
        try:
            return version.load() if version else None
        except (Version.DoesNotExist, ModelFileError):
            return None

    def reader() -> Read:
        if active := model():
            return partial(readers.trained, active)
        return partial(readers.unable, UNTRAINED)

    def groups() -> list[Group]:
        active = model()
        return [Group(list(map(Class, active.labels, active.pictures)) if active else [])]

    def edition() -> str:
        version = recogniser.active_version()
        return version.key.hex if version else ""

    slug = TRAINED_PREFIX + recogniser.name
    return Choice(slug, str(recogniser), "trained", reader, groups, edition=edition, version=edition)


def _version(vocabulary: Vocabulary) -> Hashable:
    return (
        Vocabulary.objects.filter(id=vocabulary.id).annotate(last=Max("examples")).values_list("basis", "last").first()
    )


def _taught(vocabulary: Vocabulary) -> Choice:
    def reader() -> Read:
        current = Vocabulary.objects.filter(id=vocabulary.id).first()
        if model := current and taught_model(current):
            return partial(readers.trained, model)
        return partial(readers.unable, "This vocabulary knows nothing yet. Choose Teach to name this sketch.")

    def groups() -> list[Group]:
        firsts = vocabulary.examples.values("label").annotate(first=Min("id")).values("first")
        rows = vocabulary.examples.filter(id__in=firsts).order_by("-id").values_list("label", "picture")
        return [Group([Class(*row) for row in rows])]

    return Choice(
        vocabulary.slug, vocabulary.title, "taught", reader, groups, vocabulary, version=partial(_version, vocabulary)
    )


def _described(vocabulary: Vocabulary) -> Choice:
    def reader() -> Read:
        current = Vocabulary.objects.filter(id=vocabulary.id).first()
        if current is None:
            return partial(readers.unable, UNAVAILABLE)
        return partial(readers.described, described_recognizer(current))

    def descriptions() -> Descriptions:
        return described_recognizer(vocabulary).vocabulary

    def groups() -> list[Group]:
        return gallery.described(descriptions())

    version = partial(_version, vocabulary)
    return Choice(
        vocabulary.slug, vocabulary.title, "described", reader, groups, vocabulary, descriptions, version=version
    )


def of_vocabulary(vocabulary: Vocabulary) -> Choice:
    return _taught(vocabulary) if vocabulary.is_taught else _described(vocabulary)


def grouped(browser: Browser, user: Viewer) -> dict[str, list[Choice]]:
    """All that the visitor may use, under headings."""
    return {
        "Built in": list(BUILT_IN),
        TRAINED: [_trained(each) for each in Recogniser.objects.usable_by(user).order_by("name")],
        "My vocabularies": [of_vocabulary(each) for each in Vocabulary.objects.of(browser)],
    }


def find(slug: str, browser: Browser, user: Viewer) -> Choice:
    """Raises DeniedError, which does not tell a private vocabulary from one that does not exist."""
    found: Iterable[Choice]
    if slug.startswith(TRAINED_PREFIX):
        found = map(_trained, Recogniser.objects.visible_to(user).filter(name=slug.removeprefix(TRAINED_PREFIX)))
    elif slug.startswith(OWN_PREFIX):
        found = map(of_vocabulary, Vocabulary.objects.of(browser))
    else:
        found = BUILT_IN
    for choice in found:
        if choice.slug == slug:
            return choice
    raise DeniedError(UNAVAILABLE)
