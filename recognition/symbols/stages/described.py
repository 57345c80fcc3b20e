"""Shape descriptions as a cascade's second stage."""

from collections.abc import Sequence

from recognition.ink.sample import Candidate, Ink
from recognition.shapes.descriptions.pieces import plain
from recognition.shapes.ink.strokes import TooMuchInkError
from recognition.shapes.language import load_vocabulary
from recognition.shapes.matching import DescriptionRecognizer

CONVINCING = 0.5


class Descriptions:
    """Answers for the classes that have a description of the same name, and leaves other ink to the next stage.

    Raises DescriptionError for a mistake in one of the `files`, which are pairs of name and contents.
    """

    name = "descriptions"

    def __init__(self, files: Sequence[tuple[str, bytes]], labels: Sequence[str], is_stored: bool = False) -> None:
        self.files = list(files)
        vocabulary = load_vocabulary(self.files, is_stored=is_stored)
        by_name = {plain(label): label for label in labels}
        self.labels = {
            each.name: by_name[plain(each.name)] for each in vocabulary.descriptions if plain(each.name) in by_name
        }
        self._recognizer = DescriptionRecognizer(vocabulary)

    def rank(self, ink: Ink, leading: Sequence[Candidate]) -> list[Candidate]:
        """The classes whose descriptions the ink meets, best first."""
        try:
            shapes = self._recognizer.recognize(ink)
        except TooMuchInkError:
            return []
        matches = [shape for shape in shapes if not shape.failures and shape.confidence >= CONVINCING]
        return [
            Candidate(self.labels[shape.label], shape.confidence) for shape in matches if shape.label in self.labels
        ]
