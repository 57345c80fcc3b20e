"""Taking the time of day out of a collected sketch, where it would tell who sat at the tablet."""

from typing import Any

import numpy as np

from recognition.ink.sample import Ink, Points

TIME = 2
DECIMALS = 3


def from_first_point(ink: Ink, extra: dict[str, Any]) -> tuple[list[Points], dict[str, Any]]:
    """A trial's ink and its other keys, with times that count from the first point drawn, undone or not."""
    kept = [stroke.copy() for stroke in ink]
    undone = [np.array(stroke, dtype=float) for stroke in extra.get("undone", [])]
    timed = [stroke for stroke in kept + undone if stroke.shape[1] > TIME]
    start = min((stroke[:, TIME].min() for stroke in timed), default=0)
    for stroke in timed:
        stroke[:, TIME] = (stroke[:, TIME] - start).round(DECIMALS)
    return kept, extra | {"undone": [stroke.tolist() for stroke in undone]}
