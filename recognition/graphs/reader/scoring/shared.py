"""An array that a board shares with its twin, since a copy would take longer than reading the stroke."""

import numpy as np

from recognition.graphs.reader.scoring.neighbours import Rows


class Shared:
    """What is written `on_trial` can be taken back out of the array, and put in again.

    >>> ours = Shared(np.zeros(3))
    >>> theirs = Shared(ours.array, on_trial=True)
    >>> theirs.to_write(np.array([1]))[1] = 7
    >>> theirs.swap(), ours.array.tolist(), theirs.keep(), ours.array.tolist()
    (None, [0.0, 0.0, 0.0], None, [0.0, 7.0, 0.0])
    """

    def __init__(self, array: np.ndarray, on_trial: bool = False) -> None:
        self.array, self._on_trial = array, on_trial
        self._others: list[tuple[Rows, np.ndarray]] = []
        """Rows, with the values that they do not have now."""

    def to_write(self, rows: Rows) -> np.ndarray:
        """The array, of which the caller is about to change these rows."""
        if self._on_trial:
            self._others.append((rows, self.array[rows]))
        return self.array

    def swap(self) -> None:
        """Takes back what the trial wrote."""
        others, self._others = self._others, []
        for rows, values in reversed(others):
            self.to_write(rows)[rows] = values

    def keep(self) -> None:
        """After `swap`, puts it in again for good."""
        self._on_trial = False
        self.swap()
