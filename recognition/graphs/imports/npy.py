"""A matrix in NumPy's `.npy` format."""

import io
from tokenize import TokenError

import numpy as np

from recognition.graphs.imports.content import Content
from recognition.graphs.imports.importer import Importer
from recognition.graphs.imports.matrix import Matrix, cell_weights, matrix_readings
from recognition.graphs.imports.network import Network
from recognition.ink.formats.common import FormatError
from recognition.sketch.events import MAX_PLACED_NODES

MARK = b"\x93NUMPY"


def read(content: Content) -> list[Network] | None:
    """The readings, or None if this is not NumPy's format."""
    if not content.data.startswith(MARK):
        return None
    try:
        array = np.load(io.BytesIO(content.data), allow_pickle=False)
    except (ValueError, EOFError, MemoryError, OverflowError, SyntaxError, TokenError) as error:
        raise FormatError(f"the NumPy file cannot be read ({error})") from None
    square = array.ndim == 2 and array.shape[0] == array.shape[1] <= MAX_PLACED_NODES
    if not square or array.dtype.kind not in "biuf":
        raise FormatError(f"the array must be a square of numbers, {MAX_PLACED_NODES} a side at most")
    return matrix_readings(Matrix(None, [[cell_weights(str(cell), None) for cell in row] for row in array]))


IMPORTER = Importer("numpy", "NumPy", read, rank=1)
