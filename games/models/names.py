"""What a reader sees of a name that someone chose."""

import re
import unicodedata

from django.utils.translation import gettext, gettext_noop

DAILY_TOURNAMENT = gettext_noop("Daily tournament")

# Letters, marks and symbols that draw nothing, though their category does not say so.
_BLANKS = {
    *"\u115f\u1160\u3164\uffa0",  # Hangul fillers
    *"\u034f\u17b4\u17b5\u2800\ufffc\U0001d159",
    *map(chr, [*range(0x180B, 0x1810), *range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)]),
}


def visible_text(text: str) -> str:
    """Drops invisible characters. Accents with no base character count as nothing."""
    drawn = "".join(c for c in text if c not in _BLANKS and unicodedata.category(c) != "Cf")
    has_a_base = any(unicodedata.category(c)[0] not in "MZ" for c in drawn)
    return " ".join(drawn.split()) if has_a_base else ""


def local_nickname(nickname: str) -> str:
    """Translates a nickname that the site made up, and leaves any other as it is."""
    made_up = re.fullmatch(r"Guest (\d+)", nickname)
    return gettext("Guest {number}").format(number=made_up[1]) if made_up else nickname


def local_event_name(name: str) -> str:
    """Translates the name of a new site's own tournament, and leaves any other as it is."""
    return gettext(name) if name == DAILY_TOURNAMENT else name
