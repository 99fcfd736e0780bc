"""The base of boards that list players by a rating."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Protocol, Self

from django.utils import timezone
from django.utils.translation import gettext_lazy

from games.common.formats import rating
from games.models import Game, Standing
from games.rankings.board.base import Column, Leaderboard

IDLE_AFTER = timedelta(days=30)


class HasRating(Protocol):
    @property
    def rating(self) -> int: ...


class PlayerRating(Protocol):
    """What a player's rated games add up to."""

    @property
    def skill(self) -> HasRating: ...
    @property
    def is_provisional(self) -> bool: ...
    @property
    def via_api(self) -> bool: ...  # whether any of the games was played via the API
    @property
    def last_game_id(self) -> int: ...
    @property
    def last_score(self) -> int: ...
    @property
    def played_at(self) -> datetime | None: ...


@dataclass(frozen=True)
class RatingsBoard(Leaderboard):
    is_settled: bool = field(default=False, repr=False, kw_only=True)

    extra_fields = ("rating", "provisional", "idle")
    columns = (Column(gettext_lazy("Rating"), lambda row: rating(row.rating, row.provisional)),)

    @property
    def settled(self) -> Self:
        """Without provisional and idle players, as pages show it. It is stored as a board of its
        own, so that its ranks come from tallies. A chore calls `drop_idle_ratings` on it."""
        return replace(self, name=f"{self.name}:settled", is_settled=True)

    def including(self, *, provisional: bool, idle: bool) -> Self:
        """Leaving out only one kind has no tallies, so ranks are counted along `rating_order`."""
        return (
            replace(self, provisional=provisional, idle=idle)
            if provisional or idle
            else self.settled
        )

    def rating_of(self, player_id: int) -> PlayerRating | None:
        """None, or one with no `played_at`, if the player has no rated game."""
        raise NotImplementedError

    def standing(self, player_id: int, games: Sequence[Game]) -> Standing | None:
        rated = self.rating_of(player_id)
        # A rating sums all its games, so one played via the API marks the whole of it.
        if rated is None or rated.played_at is None or (rated.via_api and not self.via_api):
            return None
        idle_at = rated.played_at + IDLE_AFTER
        if self.is_settled and (rated.is_provisional or idle_at <= timezone.now()):
            return None
        return Standing(
            board=self.key,
            player_id=player_id,
            game_id=rated.last_game_id,
            merit=rated.skill.rating,
            score=rated.last_score,
            via_api=rated.via_api,
            rating=rated.skill.rating,
            provisional=rated.is_provisional,
            idle_at=idle_at,
        )
