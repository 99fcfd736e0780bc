"""How a name may be spelled, and when two names are the same or too alike. No database is involved.

`Name` rows store what `folded`, `loose` and `looks` return, so a change to those needs a migration.
"""

# ruff: noqa: RUF001, RUF002
import re
import unicodedata
from functools import lru_cache
from itertools import groupby

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from precis_i18n import get_profile

from accounts.confusables import skeleton

LONGEST = 24
_LONGEST_TYPED = 200  # normalising a long run of accents takes quadratic time
_MOST_MARKS = 6  # on one letter. Burmese has the most, since its vowels stand beside the letter
_MOST_STACKED_MARKS = 4
_WORD = get_profile("UsernameCasePreserved")  # RFC 8265
_BARRED_ASCII = re.compile(r"[^\w .'\-\x80-\U0010ffff]")

# Letters in everyday use that NFKC would take apart: Thai, Lao, Armenian and Spanish.
_KEPT_WHOLE = "ำຳໜໝևªº"
_USUAL_PUNCTUATION = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u00b4`", "'")
    | dict.fromkeys("\u2010\u2011\u2013\u05be", "-")
    | dict.fromkeys("\u2022\u2027\u2219\u22c5", "·")
    | {"\u1361": " "}  # Ethiopic's word space
    | dict.fromkeys("\u200e\u200f\u0640", "")  # direction marks, and Arabic's stretching stroke
)
_TYPING_HABITS = {
    '(?<=[א-ת])["“”](?=[א-ת])': "״",
    "(?<=[ァ-ー])=(?=[ァ-ー])": "゠",
    "(?<=[آأؤإاةدذرزژو])\u200c": "",  # a non-joiner, after a letter that never joins the next
    "[\U000e0100-\U000e01ef]": "",  # picks one drawing of an ideograph
}
# RFC 8265 allows these only within Catalan, or never. Chinese and Japanese join names with them.
_JOINERS_AS_HYPHENS = str.maketrans("·゠", "--")

# What capitals, or another keyboard, make of a letter. They apply to folded, decomposed text.
_SAME_LETTERS = str.maketrans("ı\u0326یىک׳ʻ・゠", "i\u0327ييك''·-", "\u200c\u200d")
_SAME_SPELLINGS = {
    "(?<=i)\u0307": "",  # from the Turkish İ
    "(?<=[α-ω])[\u0300-\u036f]+": "",  # Greek capitals have no accents
    "եւ": "եվ",  # the two ways to write և in capitals
    "([\u0e48-\u0e4b\u0ec8-\u0ecb])([\u0e4d\u0ecd])": r"\2\1",  # a tone mark and half of ำ or ຳ
}

# Unicode lists these as look-alikes, but those who read their script tell them apart.
_TOLD_APART = "mæÆœŒ σ գզոռ ן ثپٹں ஈரஐஜன ങഞരുൂൃ మహ ขคฆชฎฑดตภ 士晚" + "".join(
    map(chr, range(0x1100, 0x1200))  # the parts of Korean syllables
)
_ODD_RN = re.compile("(?<![aeiouy\u0300-\u036f])rn")  # as in Drnitri, but not in Erna

_RULE = _("A name is 2 to 24 letters or digits. After the first, spaces and ’ . _ - work too.")


def tidy(typed: str) -> str:
    """The name as it would be stored. Invalid text is left for `validate` to refuse."""
    if len(typed) > _LONGEST_TYPED:
        return typed
    text = "".join(map(_usual_form, typed)).translate(_USUAL_PUNCTUATION)
    return " ".join(unicodedata.normalize("NFC", _replaced(text, _TYPING_HABITS)).split())


def validate(typed: str) -> None:
    name = tidy(typed)
    is_short = len(name) == 1 and unicodedata.east_asian_width(name) != "W"  # 翼 is a whole name
    if is_short or len(name) > LONGEST or not name[:1].isalnum() or _BARRED_ASCII.search(name):
        raise ValidationError(_RULE)
    if not all(map(_is_a_word, name.split())) or _has_a_pile_of_marks(name):
        raise ValidationError(_RULE)
    if _starts_like(name, "bot-"):
        # Translators: Keep "bot-" as it is.
        raise ValidationError(_("Names that start with bot- are our bots'."))
    if _starts_like(name, "guest-"):
        # Translators: Keep "guest-" as it is.
        raise ValidationError(_("Names that start with guest- are taken."))


def folded(typed: str) -> str:
    """Equal for a name in any case or width. It is empty for text that no database could hold."""
    if len(typed) > _LONGEST_TYPED or re.search("[\0\ud800-\udfff]", typed):
        return ""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFKC", tidy(typed)).casefold())


def loose(typed: str) -> str:
    """Equal for all the ways to type one name, such as Yılmaz and YILMAZ."""
    letters = unicodedata.normalize("NFD", folded(typed)).translate(_SAME_LETTERS)
    return unicodedata.normalize("NFC", _replaced(letters, _SAME_SPELLINGS))


def looks(name: str) -> tuple[str, str]:
    """Two names can only look alike if they have one of these in common.

    One look is not enough: Ian is ian in another case, and looks like lan, but those two differ."""
    name = unicodedata.normalize("NFKC", name)
    return skeleton(_as_read(name).casefold()), skeleton(skeleton(name).casefold())


def are_alike(one: str, other: str) -> bool:
    """Whether they are the same name, or one could pass for the other."""
    if _keys(one).isdisjoint(_keys(other)):
        return False
    if loose(one) == loose(other) or len(_scripts_in(one + other)) > 1:
        return True
    return any(a == b for a, b in zip(_close_looks(one), _close_looks(other), strict=True))


@lru_cache(4096)  # a guest's nickname is compared with all in an event
def _keys(name: str) -> frozenset[str]:
    return frozenset([loose(name), *looks(name)])


def _close_looks(name: str) -> tuple[str, str]:
    """Like `looks`, for two names in one script. Lara is not Iara, though lara would be."""
    name = unicodedata.normalize("NFKC", name)
    read = skeleton(_as_read(name, _TOLD_APART).casefold(), _TOLD_APART)
    # The prototype l stands for any upright stroke, and so for no capital L.
    drawn = skeleton(name, _TOLD_APART).replace("l", "|").casefold()
    return _ODD_RN.sub("m", read), _ODD_RN.sub("m", drawn)


def _as_read(name: str, kept: str = "") -> str:
    """Among capitals, as in ADMlN, an upright stroke is read as an I."""
    drawn = skeleton(name, kept)
    others = drawn.replace("l", "")
    if others != drawn and others.isupper() and sum(map(str.isalpha, others)) > 1:
        return drawn.replace("l", "I")
    return name


def _scripts_in(text: str) -> set[str]:
    """A letter's Unicode name starts with its script."""
    letters = filter(str.isalpha, unicodedata.normalize("NFKC", text))
    return {unicodedata.name(letter, "").partition(" ")[0] for letter in letters}


def _usual_form(character: str) -> str:
    """Of a ligature, or a wide or narrow form. A letter in a fancy font stays, and is refused."""
    kind = unicodedata.decomposition(character).partition(" ")[0]
    is_letter = character.isalpha() and character not in _KEPT_WHOLE and kind != "<font>"
    if is_letter or kind in ("<wide>", "<narrow>"):
        return unicodedata.normalize("NFKC", character)
    return character


def _is_a_word(word: str) -> bool:
    """By RFC 8265, except that punctuation may end a word that is written right to left."""
    letters = "".join(unicodedata.normalize("NFKC", c) if c in _KEPT_WHOLE else c for c in word)
    try:
        _WORD.enforce(letters.translate(_JOINERS_AS_HYPHENS).strip(".'_-") or "-")
    except UnicodeError:
        return False
    return True


def _has_a_pile_of_marks(name: str) -> bool:
    runs = groupby(unicodedata.normalize("NFD", name), lambda c: unicodedata.category(c)[0] == "M")
    return any(_is_a_pile(list(run)) for is_mark, run in runs if is_mark)


def _is_a_pile(marks: list[str]) -> bool:
    stacked = sum(unicodedata.category(mark) == "Mn" for mark in marks)
    is_repeated = len(set(marks)) < len(marks)  # the same mark twice is often drawn as one
    return is_repeated or stacked > _MOST_STACKED_MARKS or len(marks) > _MOST_MARKS


def _starts_like(name: str, prefix: str) -> bool:
    return any(look.startswith(looks(prefix)) for look in looks(name))


def _replaced(text: str, replacements: dict[str, str]) -> str:
    for pattern, replacement in replacements.items():
        text = re.sub(pattern, replacement, text)
    return text
