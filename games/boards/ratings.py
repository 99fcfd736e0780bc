"""Players by a rating: from rated races, or from the ladder."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Self

from django.utils.translation import gettext_lazy

from games.boards.base import Column, Leaderboard
from games.formats import rating
from games.models import Game, Standing
from games.selectors.ladder import Climb, climb_of
from games.selectors.ratings import Record, record_of

IDLE_AFTER = timedelta(days=30)


class RatingsBoard(Leaderboard):
    extra_fields = ("rating", "provisional", "idle")
    columns = (Column(gettext_lazy("Rating"), lambda row: rating(row.rating, row.provisional)),)

    def record(self, player_id: int) -> Record | Climb | None:
        return record_of(player_id)

    def standing(self, player_id: int, games: Sequence[Game]) -> Standing | None:
        record = self.record(player_id)
        # A rating sums all its games, so one played via the API marks the whole of it.
        if record is None or record.played_at is None or (record.via_api and not self.via_api):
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
            idle_at=record.played_at + IDLE_AFTER,
        )


@dataclass(frozen=True)
class LadderBoard(RatingsBoard):
    draw: int = 1

    @classmethod
    def of(cls, draw: int) -> Self:
        return cls(f"ladder:{draw}", draw=draw)

    def record(self, player_id: int) -> Climb:
        return climb_of(player_id, self.draw)


RATINGS = RatingsBoard("ratings")
