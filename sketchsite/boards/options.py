"""The board's options, which are remembered for each owner."""

from typing import Literal

from msgspec import Struct


class Options(Struct, rename="camel", forbid_unknown_fields=True):
    weight_input: Literal["handwriting", "keypad"] = "handwriting"
    node_fill: bool = True
    node_size: Literal["drawn", "fixed"] = "drawn"
    full_screen: bool = False
    panel: Literal["matrix", "dijkstra", "kruskal"] = "matrix"
