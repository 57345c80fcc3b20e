"""What every recogniser takes and gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
"""One stroke, shape (n, 2) to (n, 6): x, y (pointing down), milliseconds, pressure, tilt x, tilt y (degrees)."""

Ink = Sequence[Points]
"""Strokes in the order drawn."""


@dataclass
class Sample:
    """One sketch out of a file.

    Parameters
    ----------
    strokes : list of arrays of shape (n, 2) to (n, 6)
        See `Points`.
    label, writer : str, optional
    extra : dict
        The keys that no recogniser reads.

    Examples
    --------
    >>> Sample([np.array([[0.0, 0.0], [9.0, 0.0]])], "dash").strokes[0].shape
    (2, 2)
    """

    strokes: list[Points]
    label: str | None = None
    writer: str | None = None
    extra: dict[str, Any] = field(default_factory=dict)


class Candidate(NamedTuple):
    """One possible answer, with a confidence from 0 to 1."""

    label: str
    confidence: float
