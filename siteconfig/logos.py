"""A logo is stored as one square PNG, and scaled down for the bar and for icons."""

from io import BytesIO
from typing import IO

from PIL import Image, ImageOps, UnidentifiedImageError

SIZES = (64, 192, 512)
MOST_PIXELS = 4096 * 4096  # to decode. A JPEG can be decoded at an eighth of its width
ENOUGH = "512 by 512 pixels is enough."


def from_upload(picture: str | IO[bytes]) -> bytes:
    """For the worker. A ValueError tells the operator why a picture cannot be used."""
    try:
        return squared(picture)
    except Image.DecompressionBombError:
        fault = f"That picture is too large: it has too many pixels. {ENOUGH}"
    except UnidentifiedImageError:
        fault = "The site cannot read that kind of file. Save it as a PNG, JPEG or WebP."
    except (OSError, SyntaxError, ValueError) as error:  # as Pillow's decoders raise them
        fault = f"That picture is damaged, or cannot be used: {error}."
    raise ValueError(fault)


def squared(picture: str | IO[bytes], size: int = SIZES[-1]) -> bytes:
    """All of the picture, centred on a transparent square. Raises Pillow's errors."""
    with Image.open(picture) as opened:
        opened.draft(None, (2 * size, 2 * size))
        if opened.width * opened.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        ImageOps.exif_transpose(opened, in_place=True)
        upright = _in_rgba(opened)
    png = BytesIO()
    ImageOps.pad(upright, (size, size), Image.Resampling.LANCZOS).save(png, "PNG")
    return png.getvalue()


def _in_rgba(image: Image.Image) -> Image.Image:
    """Pillow would clip 16-bit greys to 255, which makes nearly all of them white."""
    if not image.mode.startswith("I"):
        return image.convert("RGBA")
    wide, levels, clear = image.convert("I"), range(2**16), image.info.get("transparency")
    grey = wide.point([level >> 8 for level in levels], "L")
    alpha = wide.point([0 if level == clear else 255 for level in levels], "L")
    return Image.merge("RGBA", (grey, grey, grey, alpha))
