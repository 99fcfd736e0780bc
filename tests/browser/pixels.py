"""Reads what is really on the screen, which forced colours and forced dark mode hide from CSS."""

from io import BytesIO

from PIL import Image


def luminance(pixel):
    """As WCAG defines it."""
    shares = (value / 255 for value in pixel)
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(*luminances):
    return (max(luminances) + 0.05) / (min(luminances) + 0.05)


class Screen:
    def __init__(self, table):
        self.image = Image.open(BytesIO(table.page.screenshot())).convert("RGB")
        self.scale = self.image.width / table.page.viewport_size["width"]

    def shades(self, x, y, width, height):
        """The luminance of each pixel in a box of the page, darkest first."""
        part = self.image.crop([round(v * self.scale) for v in (x, y, x + width, y + height)])
        counted = part.getcolors(part.width * part.height)
        return sorted(shade for count, pixel in counted for shade in [luminance(pixel)] * count)

    def part(self, box, left, top, width, height):
        """The shades of a part of a card, in the units of its face: 100 wide and 140 high."""
        unit = box["width"] / 100
        x, y = box["x"] + left * unit, box["y"] + top * unit
        return self.shades(x, y, width * unit, height * unit)

    def beside(self, box, start, end):
        """The shades of a strip from `start` to `end` pixels below a box's lower edge."""
        return self.shades(box["x"] + 5, box["y"] + box["height"] + start, 12, end - start)
