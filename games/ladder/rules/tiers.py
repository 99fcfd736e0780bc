"""The named tiers of a ladder rating. A tier is never stored: it follows the rating, up or down.

A key is public, in the API, so it never changes.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import pgettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Tier(NamedTuple):
    key: str
    name: StrOrPromise
    lowest: int  # rating. The first tier also takes any below its own.


TIERS = (
    Tier("beginner", pgettext_lazy("ladder tier", "Beginner"), 0),
    Tier("amateur", pgettext_lazy("ladder tier", "Amateur"), 800),
    Tier("intermediate", pgettext_lazy("ladder tier", "Intermediate"), 950),
    Tier("advanced", pgettext_lazy("ladder tier", "Advanced"), 1100),
    Tier("expert", pgettext_lazy("ladder tier", "Expert"), 1300),
    Tier("master", pgettext_lazy("ladder tier", "Master"), 1500),
    Tier("grandmaster", pgettext_lazy("ladder tier", "Grandmaster"), 1700),
)


def tier_of(rating: int) -> Tier:
    return next((tier for tier in reversed(TIERS) if rating >= tier.lowest), TIERS[0])


def tier_above(rating: int) -> Tier | None:
    return next((tier for tier in TIERS[1:] if rating < tier.lowest), None)
