"""Pictures that users upload."""

import io
from typing import IO, NamedTuple

from django.core.exceptions import ValidationError
from PIL import Image, ImageOps

from recognition.ink.formats.common import MB

UPLOADS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
MAX_UPLOAD_BYTES = 20 * MB
MAX_PIXELS = 64_000_000
SIDE = 900


class Picture(NamedTuple):
    """An image file's type and bytes."""

    media_type: str
    data: bytes


def of_upload(file: IO[bytes]) -> Picture:
    """Upright, no larger than a screen needs, and without the place and camera that a photograph records."""
    if file.seek(0, io.SEEK_END) > MAX_UPLOAD_BYTES:
        raise ValidationError(f"A picture may be at most {MAX_UPLOAD_BYTES // MB} MB.")
    try:
        with Image.open(file, formats=UPLOADS) as source:
            if source.width * source.height > MAX_PIXELS:
                raise ValidationError(f"A picture may have at most {MAX_PIXELS // 10**6} million pixels.")
            kind, mode = ("JPEG", "RGB") if source.format in ("JPEG", "MPO") else ("PNG", "RGBA")
            source.draft(None, (SIDE, SIDE))
            image = (ImageOps.exif_transpose(source) or source).convert(mode)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise ValidationError("This is not a whole PNG, JPEG, GIF, WebP or BMP picture.") from None
    image.thumbnail((SIDE, SIDE))
    image.info.clear()
    image.save(output := io.BytesIO(), kind, quality=90)
    return Picture(f"image/{kind.lower()}", output.getvalue())
