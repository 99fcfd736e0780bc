"""Deals are stocked and dealt by band of rating, and each counts as the middle of its band.

A player's band follows from their rating alone. So what is at stake in their next game is known
before a deal is picked, whatever is in stock and whoever starts first.
"""

_WIDTH = 150  # a deal's rating is not measured much more finely than this
BANDS = [range(middle - _WIDTH // 2, middle + _WIDTH // 2) for middle in range(550, 1751, _WIDTH)]


def band_of(rating: int) -> range:
    """Off the scale, the easiest or the hardest."""
    return next((band for band in BANDS if rating < band.stop), BANDS[-1])


def middle_of(band: range) -> int:
    return band[len(band) // 2]
