"""The base of boards that list players by a rating."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Any, Self

from django.utils import timezone
from django.utils.translation import gettext_lazy

from games.common.formats import rating
from games.models import Game, Standing
from games.rankings.board.base import Column, Leaderboard

IDLE_AFTER = timedelta(days=30)


@dataclass(frozen=True)
class RatingsBoard(Leaderboard):
    is_settled: bool = field(default=False, repr=False, kw_only=True)

    extra_fields = ("rating", "provisional", "idle")
    columns = (Column(gettext_lazy("Rating"), lambda row: rating(row.rating, row.provisional)),)

    @property
    def settled(self) -> Self:
        """Without provisional and idle players, as pages show it. It is stored as a board of its
        own, so that its ranks come from tallies."""
        return replace(self, name=f"{self.name}:settled", is_settled=True)

    def including(self, *, provisional: bool, idle: bool) -> Self:
        return (
            replace(self, provisional=provisional, idle=idle)
            if provisional or idle
            else self.settled
        )

    def record(self, player_id: int) -> Any:
        """What the player's rated games add up to, or None if there are none."""
        raise NotImplementedError

    def standing(self, player_id: int, games: Sequence[Game]) -> Standing | None:
        record = self.record(player_id)
        # A rating sums all its games, so one played via the API marks the whole of it.
        if record is None or record.played_at is None or (record.via_api and not self.via_api):
            return None
        idle_at = record.played_at + IDLE_AFTER
        if self.is_settled and (record.is_provisional or idle_at <= timezone.now()):
            return None
        return Standing(
            board=self.key,
            player_id=player_id,
            game_id=record.last_game_id,
            merit=record.skill.rating,
            score=record.last_score,
            via_api=record.via_api,
            rating=record.skill.rating,
            provisional=record.is_provisional,
            idle_at=idle_at,
        )
