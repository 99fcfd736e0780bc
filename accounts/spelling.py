"""How a name may be spelled, and when two names are too alike. No database is involved."""

import re
import unicodedata
from functools import cache
from itertools import groupby

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from precis_i18n import get_profile

LONGEST = 24
_LONGEST_TYPED = 200  # normalising a long run of accents takes quadratic time
_MOST_MARKS = 4  # on one letter. Burmese and Tibetan stack the most
_WORD = get_profile("UsernameCasePreserved")  # RFC 8265
_APOSTROPHES = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc\u00b4`", "'"))
_BARRED_ASCII = re.compile(r"[^\w .'\-\x80-\U0010ffff]")
# Joiners, which some scripts need, and a dot on a letter that has one already.
_UNSEEN = re.compile("[\u200c\u200d]|(?<=[ijl])\u0307")

_RULE = _("A name is 2 to 24 letters or digits. After the first, spaces and ’ . _ - work too.")


def tidy(typed: str) -> str:
    """The name as it would be stored. Text that is no name is left for `validate` to refuse."""
    try:
        return _enforced(typed)
    except UnicodeError:
        return typed


def validate(typed: str) -> None:
    try:
        name = _enforced(typed)
    except UnicodeError:
        name = ""
    if not name[:1].isalnum() or _BARRED_ASCII.search(name) or _has_a_pile_of_marks(name):
        raise ValidationError(_RULE)
    shortest = 1 if unicodedata.east_asian_width(name[0]) == "W" else 2  # 翼 is a whole name
    if not shortest <= len(name) <= LONGEST:
        raise ValidationError(_RULE)
    if _starts_like(name, "bot-"):
        # Translators: Keep "bot-" as it is.
        raise ValidationError(_("Names that start with bot- are our bots'."))
    if _starts_like(name, "guest-"):
        # Translators: Keep "guest-" as it is.
        raise ValidationError(_("Names that start with guest- are taken."))


def folded(typed: str) -> str:
    """Equal for the ways to type one name. It is empty for text that is no name."""
    try:
        return unicodedata.normalize("NFC", _enforced(typed).casefold())
    except UnicodeError:
        return ""


def looks(name: str) -> tuple[str, str]:
    """Two names are too alike if they have one of these in common.

    One look is not enough: Ian is ian in another case, and looks like lan, but those two differ."""
    drawn = _skeleton(name)
    others = drawn.replace("l", "")
    if others != drawn and others.isupper() and sum(map(str.isalpha, others)) > 1:
        name = drawn.replace("l", "I")  # among capitals, as in ADMlN, it is read as an I
    return _skeleton(name.casefold()), _skeleton(drawn.casefold())


def _enforced(typed: str) -> str:
    if len(typed) > _LONGEST_TYPED:
        raise UnicodeError("too long")
    return " ".join(map(_WORD.enforce, typed.translate(_APOSTROPHES).split()))


def _has_a_pile_of_marks(name: str) -> bool:
    runs = groupby(unicodedata.normalize("NFD", name), lambda c: unicodedata.category(c)[0] == "M")
    piles = [list(run) for is_mark, run in runs if is_mark]
    # The same mark twice is often drawn as one.
    return any(len(pile) > _MOST_MARKS or len(set(pile)) < len(pile) for pile in piles)


def _starts_like(name: str, prefix: str) -> bool:
    return any(look.startswith(looks(prefix)) for look in looks(name))


def _skeleton(text: str) -> str:
    """As in Unicode's UTS 39: each character becomes the prototype of those that look like it."""
    plain = _UNSEEN.sub("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFD", plain.translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """The data lists each pair both ways, so a prototype is told by its having the longer list."""
    from confusable_homoglyphs.confusables import confusables_data  # which is slow to load

    alike = {
        text.strip("\u200e"): [each["c"].strip("\u200e") for each in others]
        for text, others in confusables_data.items()
    }

    def weight(text: str) -> tuple[int, int, bool, str]:
        return len(alike[text]), len(text), text.isascii(), text

    return {ord(c): max([c, *others], key=weight) for c, others in alike.items() if len(c) == 1}
