"""The games that can be dealt as "a player's recording"."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.engine import Status
from games.models import Game, Kind, Race
from games.models.game import FRESH_SOURCES
from games.models.race import USUAL_SECONDS

_RECENT_GAMES = 20_000
_FASTEST_RECORDING_MS = 30_000


def recordings_for(player: Player | None, draw: int) -> QuerySet[Game]:
    """People's recent unaided wins, on public deals that this player has never been dealt."""
    newest = Game.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
    wins = Game.objects.filter(
        Q(secret_until=None) | Q(secret_until__lte=timezone.now()),
        pk__gt=newest - _RECENT_GAMES,
        kind__in=[Kind.SOLO, Kind.DAILY],
        source__in=FRESH_SOURCES,
        status=Status.WON,
        ranked=True,
        via_api=False,
        voided=False,
        player__is_active=True,
        draw=draw,
        scoring="standard",
        ms__range=(_FASTEST_RECORDING_MS, USUAL_SECONDS * 1000),
    )
    return wins.exclude(deck__in=player.games.values("deck")) if player else wins


def is_last_recording(race: Race, player: Player | None) -> bool:
    """Whether the race is against a recording that we chose, and no other is left for a rematch."""
    if not race.recording_is_random:
        return False
    # During the countdown, the player has yet to be dealt this race's deck.
    return not recordings_for(player, race.draw).exclude(deck=race.deck).exists()
