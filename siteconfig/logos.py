"""A logo is stored as one square PNG, and scaled down for the bar and for icons."""

from io import BytesIO
from typing import IO

from PIL import Image, ImageOps

SIZES = (64, 192, 512)
MOST_PIXELS = 4096 * 4096


def squared(picture: IO[bytes], size: int = SIZES[-1]) -> bytes:
    """All of the picture, centred on a transparent square."""
    with Image.open(picture) as opened:
        upright = ImageOps.exif_transpose(opened).convert("RGBA")
    png = BytesIO()
    ImageOps.pad(upright, (size, size), Image.Resampling.LANCZOS).save(png, "PNG")
    return png.getvalue()
