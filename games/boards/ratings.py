"""Players by their rating from rated races."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy

from games.boards.base import Column, Leaderboard
from games.models import Game, Standing
from games.selectors.ratings import rated_seats, skill_of


class RatingsBoard(Leaderboard):
    extra_fields = ("rating",)
    columns = (Column(gettext_lazy("Rating"), lambda row: row.rating),)

    def standing(self, player_id: int, games: Sequence[Game]) -> Standing | None:
        seats = rated_seats(player_id)
        latest = seats.select_related("game").last()
        if latest is None or latest.game is None:
            return None
        # A rating sums all its races, so one played via the API marks the whole of it.
        via_api = seats.filter(game__via_api=True).exists()
        if via_api and not self.via_api:
            return None
        row = Standing.on(self, latest.game, merit=skill_of(player_id).rating)
        row.rating, row.via_api = row.merit, via_api
        return row


RATINGS = RatingsBoard("ratings")
