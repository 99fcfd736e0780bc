"""Who may use a site that is not for everyone.

A private site is for accounts alone. An OpenID provider never tells us that it has removed someone,
so wherever sign-up is not open, access lapses a week after the last login through that provider.
Such a login is said to vouch for the player.
"""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import Player, Provider
from siteconfig.current import Site, site

VOUCH_LASTS = timedelta(days=7)
PAGES_ASK_EARLY_BY = timedelta(days=1)  # so that no game is cut off midway

PRIVATE = gettext_noop("This site is private. Log in to use it.")
LAPSED = gettext_noop("Your access has run out. Open the site in a browser to renew it.")


def is_due_for_renewal(player: Player) -> bool:
    return reason_to_refuse(player, site(), PAGES_ASK_EARLY_BY) == LAPSED


def reason_to_refuse(player: object, config: Site, early_by: timedelta = timedelta()) -> str | None:
    """`player` may be an AnonymousUser or None."""
    if not isinstance(player, Player) or player.is_guest:
        return PRIVATE if config.is_private else None
    is_due = player.vouched_at and player.vouched_at + VOUCH_LASTS - early_by <= timezone.now()
    return LAPSED if is_due and config.is_restricted else None


def can_vouch(provider: Provider, player: Player) -> bool:
    """Only the provider that last vouched for them, or one that would let them sign up. Through any
    other, someone who has been removed could renew their own access."""
    if player.vouched_at is None:
        return provider.policy.is_selective
    return provider.pk == player.vouched_by_id or provider.policy.opens_sign_up


def lapsed() -> QuerySet[Player]:
    players = Player.objects.filter(vouched_at__lte=timezone.now() - VOUCH_LASTS)
    return players if site().is_restricted else players.none()


def stop_lapsing(players: QuerySet[Player]) -> int:
    """Stops their access from lapsing, until they next log in through a provider."""
    return players.update(vouched_at=None, vouched_by=None)
