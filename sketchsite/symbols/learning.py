"""The recognisers of people's own vocabularies, which each process builds from the database and keeps a while."""

from functools import lru_cache
from threading import Lock
from uuid import UUID

from recognition.shapes.language import load_vocabulary
from recognition.shapes.matching import DescriptionRecognizer
from recognition.symbols.dataset import Dataset
from recognition.symbols.prototypes.model import PrototypeModel
from recognition.symbols.prototypes.training import fit_prototypes
from sketchsite.symbols.models import Vocabulary

CACHED_VOCABULARIES = 64


class _Learner:
    """Uploaded examples are fitted together and later ones taught one by one, so every process has the same model."""

    def __init__(self) -> None:
        self.lock = Lock()
        self.model: PrototypeModel | None = None
        self.last = 0

    def caught_up(self, vocabulary: Vocabulary) -> PrototypeModel | None:
        with self.lock:
            examples = list(vocabulary.examples.filter(id__gt=self.last).defer("picture").order_by("id"))
            if examples and self.model is None:
                start = [each for each in examples if each.id <= vocabulary.fitted_through] or examples[:1]
                self.model = fit_prototypes(Dataset.of(each.as_sample() for each in start))
                self.last = start[-1].id
            for example in examples:
                if self.model and example.id > self.last:
                    self.model = self.model.taught(example.as_sample().strokes, example.label)
                    self.last = example.id
            return self.model


@lru_cache(CACHED_VOCABULARIES)
def _learner(basis: UUID) -> _Learner:
    return _Learner()


def taught_model(vocabulary: Vocabulary) -> PrototypeModel | None:
    """Knows every example that is committed. A vocabulary with none has no model."""
    return _learner(vocabulary.basis).caught_up(vocabulary)


def described_recognizer(vocabulary: Vocabulary) -> DescriptionRecognizer:
    return _described(vocabulary, vocabulary.basis)


@lru_cache(CACHED_VOCABULARIES)
def _described(vocabulary: Vocabulary, basis: UUID) -> DescriptionRecognizer:
    files = ((file.name, bytes(file.data)) for file in vocabulary.files.all())
    return DescriptionRecognizer(load_vocabulary(files, is_stored=True))
