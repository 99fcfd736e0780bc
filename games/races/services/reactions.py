"""Preset reactions. A seat holds its player's latest, and the race holds its watchers' latest."""

from django.utils import timezone

from accounts.models import Player
from games.common.errors import ForbiddenError
from games.common.rates import Rate
from games.models import Race
from games.races.reasons import RaceReason
from games.races.services.seats import announce
from games.social.queries import is_blocked

_reactions = Rate("reactions", 5, seconds=10, refusal=RaceReason.MANY_REACTIONS)
# For all of a race's watchers together, so that a crowd cannot keep the players from playing.
_from_watchers = Rate("watcher-reactions", 5, seconds=10, refusal=RaceReason.MANY_REACTIONS)


def react(race: Race, player: Player, reaction: str) -> None:
    _reactions.spend(player.pk)
    seat = race.seats.filter(player=player, track__isnull=True)
    if not seat.update(reaction=reaction, reacted_at=timezone.now()):
        _react_as_watcher(race, player, reaction)
    announce(race)


def _react_as_watcher(race: Race, watcher: Player, reaction: str) -> None:
    if watcher.pk in race.removed:
        raise ForbiddenError(RaceReason.REMOVED)
    players = race.seats.filter(track__isnull=True).values_list("player", flat=True)
    if any(is_blocked(watcher.pk, by=player) for player in players):
        raise ForbiddenError(RaceReason.NO_REACTING)
    _from_watchers.spend(race.pk)
    row = Race.objects.filter(pk=race.pk)
    row.update(watcher_reaction=reaction, watcher_reacted_at=timezone.now())
