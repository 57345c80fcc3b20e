"""The ways to train a model, by name."""

from recognition.symbols.dataset import Dataset
from recognition.symbols.model import Model
from recognition.symbols.prototypes.training import fit_prototypes

METHODS = ("default", "forest")


def train(data: Dataset, method: str = "default", progress: bool = False) -> Model:
    """Fit a model of labelled sketches.

    Parameters
    ----------
    data
        One or more sketches of each class.
    method
        One of METHODS. Any other raises ValueError.
    progress
        Whether to show progress bars on standard error.

    Examples
    --------
    >>> from recognition.ink.sample import Sample
    >>> dash, tick = [[[0, 0], [9, 0]]], [[[0, 5], [3, 9], [9, 0]]]
    >>> model = train(Dataset.of([Sample(dash, "dash"), Sample(tick, "tick")]))
    >>> model.recognize([[[0, 4], [4, 9], [12, 0]]]).candidates[0].label
    'tick'
    """
    if method == "default":
        return fit_prototypes(data, progress)
    if method == "forest":
        from recognition.symbols.forest.training import fit_forest  # only this method needs scikit-learn

        return fit_forest(data, progress)
    raise ValueError(f"{method!r} is not a method. Choose from {', '.join(METHODS)}.")
