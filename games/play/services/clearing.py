"""Deletes abandoned guests, expired sessions and long histories, in short transactions."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Count, Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import Player
from accounts.services import delete_player
from games.common.batches import delete_in_batches
from games.models import Game
from games.play.signals import finding_guests_to_keep

UNPLAYED_GUEST_LIFE = timedelta(days=30)
_FEW_GAMES = 20  # which can be deleted in one transaction with their player


def clear_idle_guests() -> None:
    """Deletes a guest after a month if they never moved, else once their cookie has expired."""
    now = timezone.now()
    theirs = Game.objects.filter(player=OuterRef("pk"))
    kept_since = now - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    worth_keeping = Q(created_at__gt=now - UNPLAYED_GUEST_LIFE) | Q(
        moves__gt=0, played_at__gt=kept_since
    )
    worth_keeping |= Q(round__isnull=False, created_at__gt=kept_since)  # began a round
    still_visits = Q(last_login__gt=kept_since) & Exists(theirs.filter(moves__gt=0))
    responses: list[Any] = finding_guests_to_keep.send(Player)
    idle = Player.objects.filter(
        ~Exists(theirs.filter(worth_keeping)),
        *(~in_use for _, in_use in responses),
        ~still_visits,
        is_guest=True,
        date_joined__lte=now - UNPLAYED_GUEST_LIFE,
    )
    with_many_games = idle.alias(played=Count("games")).filter(played__gt=_FEW_GAMES)
    for guest_id in with_many_games.values_list("pk", flat=True):
        if guest := idle.filter(pk=guest_id).first():  # if still idle
            delete_player(guest)
    delete_in_batches(idle, most=50)
    delete_in_batches(Session.objects.filter(expire_date__lt=now))


def delete_games(player: Player) -> None:
    """In batches, before the player is deleted. A game in an unfinished race is kept."""
    delete_in_batches(player.games.filter(Q(race=None) | Q(race__finished_at__isnull=False)))
