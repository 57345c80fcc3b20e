"""A matrix in JSON, as the board exports it."""

import msgspec

from recognition.graphs.imports.content import Content
from recognition.graphs.imports.importer import Importer
from recognition.graphs.imports.matrix import Matrix, cell_weights, matrix_network, matrix_readings
from recognition.graphs.imports.network import Network, check_size
from recognition.ink.formats.common import FormatError


class _Document(msgspec.Struct):
    matrix: list[list[str | bool | None]]
    labels: list[str] | None = None
    directed: bool | None = None
    weighted: bool | None = None
    zero_is_weight: bool = False


def read(content: Content) -> list[Network] | None:
    """The readings, or None if this is no JSON object with a `matrix`. An unweighted one counts parallel edges."""
    if not isinstance(content.json, dict) or "matrix" not in content.json:
        return None
    try:
        document = msgspec.convert(content.json, _Document, strict=False)
    except msgspec.ValidationError as error:
        raise FormatError(f"the JSON's matrix cannot be read ({error})") from None
    size, labels = len(document.matrix), document.labels
    check_size(nodes=size)
    if any(len(row) != size for row in document.matrix) or (labels is not None and len(labels) != size):
        raise FormatError(f"a matrix of {size} rows needs {size} cells in each, and {size} labels")
    matrix = Matrix(labels, [[cell_weights(str(cell), None) for cell in row] for row in document.matrix])
    if document.directed is None or document.weighted is None:
        return matrix_readings(matrix)
    if not document.weighted or not (matrix.has_blanks or document.zero_is_weight):
        matrix = matrix.without(0)
    if not document.directed and not matrix.is_symmetric and not matrix.is_half_empty:
        raise FormatError('the matrix is not symmetric, though "directed" is false')
    return [matrix_network(matrix, document.directed, document.weighted)]


IMPORTER = Importer("json", "a JSON matrix", read, rank=201)
