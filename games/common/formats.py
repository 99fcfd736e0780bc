"""Times and scores as players read them."""

from django.utils.formats import number_format
from django.utils.translation import gettext

from games.engine import Scoring


def clock(ms: int) -> str:
    """As "4:07", or "1:04:07"."""
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def points(score: int, scoring: str = Scoring.STANDARD) -> str:
    amount = number_format(abs(score), force_grouping=True)
    if scoring == Scoring.VEGAS:
        # Translators: A score in Vegas scoring, which is in dollars.
        amount = gettext("$%(amount)s") % {"amount": amount}
    return f"{'−' if score < 0 else ''}{amount}"


def rating(value: int | None, is_provisional: bool | None) -> str:
    return f"{value}?" if is_provisional else str(value)
