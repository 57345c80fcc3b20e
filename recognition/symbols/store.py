"""Model files: NumPy archives of plain arrays with a JSON header. Loading one runs no code from it."""

import os
import tokenize
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from recognition.symbols.dataset import MAX_CLASSES
from recognition.symbols.encoding.encoder import fingerprint
from recognition.symbols.encoding.vectors import LOOK, MOTION
from recognition.symbols.features.table import NAMES
from recognition.symbols.forest.model import LEAF, ForestModel, Trees
from recognition.symbols.forest.templates import POINTS, Templates
from recognition.symbols.model import Model, Picture
from recognition.symbols.prototypes.model import PrototypeModel
from recognition.symbols.prototypes.twins import Sums
from recognition.symbols.stages.cascade import Cascade
from recognition.symbols.stages.described import Descriptions

FORMAT = "sketchsite-symbols"
VERSION = 1  # also fixes what the vectors and the features mean
MAX_BYTES = 1 << 30  # unpacked


class ModelFileError(ValueError):
    """A model that cannot be loaded. The message names the file and the cause."""


class Signature(msgspec.Struct):
    """The part of the header that every version of the format has."""

    format: str
    version: int


class ModelHeader(Signature):
    """All of a model that is not an array."""

    method: Literal["default", "forest"]
    encoder: int
    labels: Annotated[list[str], msgspec.Meta(min_length=1, max_length=MAX_CLASSES)]
    pictures: list[Picture]
    sharpness: Annotated[float, msgspec.Meta(gt=0, le=1e6)]
    threshold: Annotated[float, msgspec.Meta(ge=-1, le=1)]
    descriptions: list[tuple[str, bytes]] = []


def save_model(model: Model, path: str | os.PathLike[str]) -> None:
    """Write what `train` or `taught` returned. An old file at `path` is replaced only by a complete new one.

    Examples
    --------
    >>> from recognition.ink.sample import Sample
    >>> from recognition.symbols.dataset import Dataset
    >>> from recognition.symbols.methods import train
    >>> model = train(Dataset.of([Sample([[[0, 0], [9, 0]]], "dash"), Sample([[[0, 5], [3, 9], [9, 0]]], "tick")]))
    >>> with TemporaryDirectory() as folder:
    ...     save_model(model, f"{folder}/model.npz")
    ...     list(load_model(f"{folder}/model.npz").labels)
    ['dash', 'tick']
    """
    first: PrototypeModel | ForestModel
    arrays: dict[str, Any]
    files: list[tuple[str, bytes]] = []
    if isinstance(model, Cascade) and isinstance(model.stages[0], Descriptions):
        files, model = model.stages[0].files, replace(model, stages=model.stages[1:])
    match model:
        case PrototypeModel() as first:
            arrays = {name: getattr(first, name) for name in ("projection", "prototypes", "owners", "twins")}
            arrays |= first.sums._asdict()
        case Cascade(first=ForestModel() as first, stages=(Templates() as templates,)):
            arrays = {name: getattr(templates, name) for name in ("clouds", "owners", "weights")}
            arrays |= {"columns": first.columns, **first.trees._asdict()}
        case _:
            raise TypeError("Save the model that training gave, and add other second stages after loading it.")
    method: Literal["default", "forest"] = "default" if first is model else "forest"
    header = ModelHeader(
        FORMAT, VERSION, method, fingerprint(), model.labels, model.pictures, first.sharpness, first.threshold, files
    )
    with TemporaryDirectory(dir=Path(path).parent) as folder:
        draft = Path(folder) / "model.npz"
        np.savez_compressed(draft, header=np.frombuffer(msgspec.json.encode(header), np.uint8), **arrays)
        draft.replace(path)


def load_model(path: str | os.PathLike[str]) -> Model:
    """The model that `save_model` wrote at `path`.

    Raises ModelFileError for a file that is missing, damaged, foreign or from a later release.
    """
    try:
        with Path(path).open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
            if sum(member.file_size for member in zipfile.ZipFile(file).infolist()) > MAX_BYTES:
                raise ModelFileError(f"{path} unpacks to more than {MAX_BYTES >> 20:,} MB, the limit for a model.")
            text = bytes(archive["header"].data)
            signature = msgspec.json.decode(text, type=Signature)
            _require(signature.format == FORMAT, "its header names another format")
            if signature.version != VERSION:
                raise ModelFileError(
                    f"{path} has model format {signature.version}, and this release reads {VERSION}. Update Sketchsite."
                )
            header = msgspec.json.decode(text, type=ModelHeader)
            _require(len(set(header.labels)) == len(header.labels) == len(header.pictures), "its classes do not add up")
            if header.method == "default" and header.encoder != fingerprint():
                raise ModelFileError(f"{path} was trained with an encoder that is not installed. Train it again.")
            return (_prototypes if header.method == "default" else _forest)(header, _Arrays(archive))
    except ModelFileError:
        raise
    except OSError as error:
        raise ModelFileError(f"{path} cannot be read: {error.strerror or error}.") from error
    except (
        *(ValueError, KeyError, AttributeError, EOFError, MemoryError, RuntimeError),
        *(zipfile.BadZipFile, zlib.error, msgspec.DecodeError, tokenize.TokenError, SyntaxError),
    ) as error:
        raise ModelFileError(f"{path} is damaged, or is not a Sketchsite symbol model ({error}).") from error


def _require(condition: object, complaint: str) -> None:
    if not condition:
        raise ValueError(complaint)


class _Arrays:
    """Hands out an archive's arrays after checking them. None in a shape stands for any length."""

    def __init__(self, archive: np.lib.npyio.NpzFile) -> None:
        self.archive = archive

    def reals(self, name: str, *shape: int | None) -> np.ndarray:
        array = self._shaped(name, "f", shape)
        _require(np.isfinite(array).all(), f"{name} is not finite")
        return array

    def whole(self, name: str, allowed: range, *shape: int | None) -> np.ndarray:
        array = self._shaped(name, "i", shape)
        _require(((array >= allowed.start) & (array < allowed.stop)).all(), f"{name} is out of range")
        return array

    def _shaped(self, name: str, kind: str, shape: tuple[int | None, ...]) -> np.ndarray:
        array = self.archive[name]
        fits = array.ndim == len(shape) and all(
            wanted in (None, found) for wanted, found in zip(shape, array.shape, strict=True)
        )
        _require(fits and array.dtype.kind == kind, f"{name} has the wrong shape or type")
        return array


def _prototypes(header: ModelHeader, arrays: _Arrays) -> PrototypeModel:
    classes = len(header.labels)
    owners = arrays.whole("owners", range(classes), None)
    return PrototypeModel(
        labels=header.labels,
        pictures=header.pictures,
        projection=arrays.reals("projection", LOOK, LOOK),
        prototypes=arrays.reals("prototypes", classes + len(owners), LOOK),
        owners=owners,
        sums=Sums(
            arrays.whole("counts", range(1, 1 << 31), classes),
            arrays.reals("looks", classes, LOOK),
            arrays.reals("motions", classes, MOTION),
        ),
        twins=arrays.whole("twins", range(classes), None, 2),
        sharpness=header.sharpness,
        threshold=header.threshold,
    )


def _forest(header: ModelHeader, arrays: _Arrays) -> Cascade:
    classes = len(header.labels)
    columns = arrays.whole("columns", range(len(NAMES)), None)
    features = arrays.whole("features", range(LEAF, len(columns)), None)
    nodes, leaves = len(features), features == LEAF
    targets = arrays.whole("targets", range(max(nodes, classes)), nodes)
    onward = (targets > np.arange(nodes)) & (targets < nodes)
    _require(np.where(leaves, targets < classes, onward).all(), "its trees do not end in classes")
    trees = Trees(arrays.whole("roots", range(nodes), None), features, arrays.reals("thresholds", nodes), targets)
    owners = arrays.whole("owners", range(classes), None)
    _require(len(np.unique(owners)) == classes, "a class has no template")
    return Cascade.of(
        ForestModel(header.labels, header.pictures, columns, trees, header.sharpness, header.threshold),
        *([Descriptions(header.descriptions, header.labels, is_stored=True)] if header.descriptions else []),
        Templates(header.labels, arrays.reals("clouds", len(owners), POINTS, 2), owners, arrays.reals("weights", 2)),
    )
