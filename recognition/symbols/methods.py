"""The ways to train a model, by name."""

from recognition.symbols.dataset import Dataset
from recognition.symbols.model import Model
from recognition.symbols.prototypes.training import fit_prototypes

METHODS = ("default", "forest")


def train(data: Dataset, method: str = "default", progress: bool = False) -> Model:
    if method == "default":
        return fit_prototypes(data, progress)
    if method == "forest":
        from recognition.symbols.forest.training import fit_forest  # only this method needs scikit-learn

        return fit_forest(data, progress)
    raise ValueError(f"{method!r} is not a method. Choose from {', '.join(METHODS)}.")
