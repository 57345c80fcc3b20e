"""A symbol model as the bytes of its file."""

from pathlib import Path
from tempfile import TemporaryDirectory

from recognition.symbols.model import Model
from recognition.symbols.store import ModelFileError, load_model, save_model

FILE_NAME = "model.npz"


def pack(model: Model) -> bytes:
    """The bytes of the file that `save_model` writes."""
    with TemporaryDirectory() as folder:
        save_model(model, path := Path(folder, FILE_NAME))
        return path.read_bytes()


def unpack(data: bytes, name: str) -> Model:
    """Raises ModelFileError, whose message calls the model by `name`."""
    with TemporaryDirectory() as folder:
        (path := Path(folder, FILE_NAME)).write_bytes(data)
        try:
            return load_model(path)
        except ModelFileError as error:
            raise ModelFileError(str(error).replace(str(path), name)) from None
