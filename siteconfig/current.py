"""The settings as pages use them. Each process keeps a copy, so a page costs no query for them."""

import math
import time
from hashlib import sha256
from typing import Any, NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.templatetags.static import static
from django.urls import reverse
from django.utils.text import slugify

from siteconfig.markdown import as_html
from siteconfig.models import Page, Settings

SECONDS_KEPT = 5.0  # and so how long other processes may lag behind a change


class Site(NamedTuple):
    name: str = "Klondike"
    logo_digest: str = ""
    announcement: str = ""  # HTML
    sign_up: str = Settings.SignUp.OPEN
    verifies_email: bool = False
    pages: tuple[Page.Kind, ...] = ()
    is_private: bool = False

    @property
    def announcement_id(self) -> str:
        return sha256(self.announcement.encode()).hexdigest()[:8]

    @property
    def offers_sign_up(self) -> bool:
        """Whether anyone can. Otherwise no page may suggest it."""
        return self.sign_up == Settings.SignUp.OPEN

    @property
    def is_restricted(self) -> bool:
        return self.is_private or not self.offers_sign_up

    @property
    def slug(self) -> str:
        """The name, as a downloaded file has it."""
        return slugify(self.name, allow_unicode=True) or "site"

    @property
    def sends_mail(self) -> bool:
        return settings.EMAIL_BACKEND != "django.core.mail.backends.dummy.EmailBackend"

    @property
    def has_terms(self) -> bool:
        return Page.Kind.TERMS in self.pages

    @property
    def small_icon(self) -> str:
        return self._icon(64, "img/icon.svg")

    @property
    def icon(self) -> str:
        return self._icon(192, "img/icon-192.png")

    @property
    def large_icon(self) -> str:
        return self._icon(512, "img/icon-512.png")

    def _icon(self, size: int, ours: str) -> str:
        return reverse("logo", args=[self.logo_digest, size]) if self.logo_digest else static(ours)


_site, _read_at = Site(), -math.inf


def site() -> Site:
    global _site, _read_at
    if is_stale():
        _site, _read_at = _read(), time.monotonic()
    return _site


def is_stale() -> bool:
    """Whether `site` would make a query."""
    return time.monotonic() - _read_at >= SECONDS_KEPT


def last_known() -> Site:
    """For pages that must not touch the database."""
    return _site


def _read() -> Site:
    row = Settings.objects.defer("logo", "reserved_names").first() or Settings()
    written = set(Page.objects.values_list("kind", flat=True))
    return Site(
        row.name,
        row.logo_digest,
        row.announcement and as_html(row.announcement, inline=True),
        row.sign_up,
        row.verifies_email,
        tuple(kind for kind in Page.Kind if kind in written),
        row.is_private,
    )


@receiver([post_save, post_delete], sender=Settings)
@receiver([post_save, post_delete], sender=Page)
def _changed(**_: Any) -> None:
    transaction.on_commit(_expire)


def _expire() -> None:
    global _read_at
    _read_at = -math.inf
