"""Names that players cannot choose, since they would pass for the site or its staff."""

import re
import unicodedata
from collections.abc import Set
from functools import cache, lru_cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_noop

from accounts.spelling import looks, tidy
from siteconfig.models import Settings

# No real name contains these, so they are reserved as a word of any name, as in Admin Anna.
_TITLES = """
    admin admins administrator administrators moderator moderators sysadmin sysop superuser
    superadmin webmaster administratorin moderatorin administrador administradora moderador
    moderadora administrateur administratrice modérateur modératrice moderateur moderatrice
    amministratore moderatore
    админ администратор модератор адміністратор
    管理者 管理人 管理员 管理員 モデレーター 관리자 운영자
"""
# Reserved alone, or with other roles and qualifiers: Support Team, but not Life Support.
_ROLES = """
    administration mod mods moderation official operator operators root
    staff support system helpdesk helpcenter helpcentre customerservice customercare gamemaster
    siteowner siteteam sitemanager securityteam communitymanager postmaster noreply
    kundendienst kundenservice betreiber offiziell soporte suporte oficial sistema moderación
    administración officiel système modération assistance serviceclient поддержка поддержки
    техподдержка администрация 運営 公式 サポート スタッフ 事務局 官方 客服 版主 운영진 운영팀
"""
_NOBODY_IN_PARTICULAR = ["anonymous", "guest", "klondike"]  # reserved as the roles are
_QUALIFIERS = """
    account alert bot center centre chief community crew customer desk game global head help hq info
    lead live main manager master member message notice office owner real security senior server
    service services site super team tech technical the user web website
    kunden technischer seiten equipo equipe équipe sitio técnico technique служба команда сайта
    チーム サイト 担当 アカウント 网站 網站 系统 系統 团队 團隊
"""
_PARTICLES = {"of", "de", "del", "du", "el", "la", "le", "l", "d", "der", "die", "das"}
# What the site shows in place of a name.
_LABELS = [
    gettext_noop("A banned player"),
    gettext_noop("A former player"),
    gettext_noop("A guest"),
    gettext_noop("Guest {number}"),
]
_PUNCTUATION = re.compile(r"[\x00-/:-@\[-`{-~·・]")  # all of ASCII's, the space and middle dots
_SEPARATORS = re.compile(r"(?:[ ._'\-·・]|\d+\b)+")
_BEFORE_A_CAPITAL = re.compile("(?<=[a-z])(?=[A-Z][a-z])")
_DIGITS_AS_LETTERS = str.maketrans("013457", "oieast")


def is_reserved(name: str) -> bool:
    """Also in disguise, as Ad.min, admin_2 or Klondike Support."""
    row = Settings.objects.only("name", "reserved_names").first() or Settings()
    return _matches(name, _looks_of(row.name, *row.reserved_names.splitlines()) | _built_in())


def passes_for_staff(name: str) -> bool:
    """The part of `is_reserved` that holds for a guest's nickname, which may well be Guest."""
    return _matches(name, _looks_of(*(_TITLES + _ROLES).split()))


def _matches(name: str, reserved: Set[str]) -> bool:
    words = _SEPARATORS.split(name)
    run_together = [
        "".join(words),
        "".join(word for word in words if word.lower() not in _PARTICLES),
        _PUNCTUATION.sub("", name),
    ]
    return any(map(_is_a_title, _SEPARATORS.split(_BEFORE_A_CAPITAL.sub(" ", name)))) or any(
        _is_made_of(look, reserved) for text in run_together for look in looks(text)
    )


def _is_a_title(word: str) -> bool:
    """Also with accents, or with digits for letters."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
    spellings = (word, bare, bare.translate(_DIGITS_AS_LETTERS))
    return any(not _looks_of(*_TITLES.split()).isdisjoint(looks(each)) for each in spellings)


def _is_made_of(look: str, reserved: Set[str]) -> bool:
    """Whether it can be cut into reserved words and qualifiers, with at least one of the first."""
    qualifiers = _looks_of(*_QUALIFIERS.split())
    cuts = {0: False}  # where a word can end, and whether a reserved one has come by then
    for end in range(1, len(look) + 1):
        for start, has_reserved in list(cuts.items()):
            word = look[start:end]
            if word in reserved or word in qualifiers:
                cuts[end] = cuts.get(end, False) or has_reserved or word in reserved
    return cuts.get(len(look), False)


@cache
def _built_in() -> frozenset[str]:
    names = (_TITLES + _ROLES).split() + _NOBODY_IN_PARTICULAR
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            names += [translation.gettext(label).format(number="") for label in _LABELS]
    return _looks_of(*names)


@lru_cache(4)
def _looks_of(*lines: str) -> frozenset[str]:
    names = (_PUNCTUATION.sub("", tidy(line)) for line in lines)
    return frozenset(look for name in names if name for look in looks(name))
