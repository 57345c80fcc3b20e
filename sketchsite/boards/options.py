"""The board's options, which are remembered for each owner."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from recognition.graphs.algorithms.run import ALGORITHMS

Panel = Annotated[str, Meta(pattern=rf"^(matrix|{'|'.join(ALGORITHMS)})\Z")]
"""What the panel shows: the matrix, or an algorithm by its name."""


class Options(Struct, rename="camel", forbid_unknown_fields=True):
    weight_input: Literal["handwriting", "keypad"] = "handwriting"
    node_fill: bool = True
    node_size: Literal["drawn", "fixed"] = "drawn"
    full_screen: bool = False
    panel: Panel = "matrix"
    folded: bool = False
