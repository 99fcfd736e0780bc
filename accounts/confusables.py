"""Unicode's data on characters that look alike (UTS 39)."""

import re
import unicodedata
from functools import cache

# Joiners, which some scripts need, and a dot on a letter that has one already.
_UNSEEN = re.compile("[\u200c\u200d]|(?<=[ijl])\u0307")


def skeleton(text: str, kept: str = "") -> str:
    """Each character, but those in `kept`, becomes the prototype of all that look like it."""
    plain = _UNSEEN.sub("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFD", plain.translate(_prototypes_except(kept)))


@cache
def _prototypes_except(kept: str) -> dict[int, str]:
    return {code: prototype for code, prototype in _prototypes().items() if chr(code) not in kept}


@cache
def _prototypes() -> dict[int, str]:
    """The data lists each pair both ways, so the prototype is the one with the longer list."""
    from confusable_homoglyphs.confusables import confusables_data  # which is slow to load

    alike = {
        text.strip("\u200e"): [each["c"].strip("\u200e") for each in others]
        for text, others in confusables_data.items()
    }

    def weight(text: str) -> tuple[int, int, bool, str]:
        return len(alike[text]), len(text), text.isascii(), text

    return {ord(c): max([c, *others], key=weight) for c, others in alike.items() if len(c) == 1}
