"""Players by their rating from rated races."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy

from games.boards.base import Column, Leaderboard
from games.models import Game, Standing
from games.selectors.ratings import record_of


class RatingsBoard(Leaderboard):
    extra_fields = ("rating",)
    columns = (Column(gettext_lazy("Rating"), lambda row: row.rating),)

    def standing(self, player_id: int, games: Sequence[Game]) -> Standing | None:
        record = record_of(player_id)
        # A rating sums all its races, so one played via the API marks the whole of it.
        if record is None or (record.via_api and not self.via_api):
            return None
        return Standing(
            board=self.key,
            player_id=player_id,
            game_id=record.last_game_id,
            merit=record.skill.rating,
            score=record.last_score,
            via_api=record.via_api,
            rating=record.skill.rating,
        )


RATINGS = RatingsBoard("ratings")
