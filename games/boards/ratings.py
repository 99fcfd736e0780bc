"""Players by their rating from rated races."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy

from games.boards.base import Column, Leaderboard
from games.models import Game, Standing
from games.selectors.ratings import Skill, rated_seats


class RatingsBoard(Leaderboard):
    extra_fields = ("rating",)
    columns = (Column(gettext_lazy("Rating"), lambda row: row.rating),)

    def standing(self, player_id: int, games: Sequence[Game]) -> Standing | None:
        seats = rated_seats(player_id).values_list(
            "mu_change", "sigma_change", "game", "game__score", "game__via_api"
        )
        if not seats:
            return None
        mus, sigmas, game_ids, scores, were_via_api = zip(*seats, strict=True)
        # A rating sums all its races, so one played via the API marks the whole of it.
        via_api = any(were_via_api)
        if game_ids[-1] is None or (via_api and not self.via_api):
            return None
        rating = Skill().changed(sum(mus), sum(filter(None, sigmas))).rating
        return Standing(
            board=self.key,
            player_id=player_id,
            game_id=game_ids[-1],
            merit=rating,
            score=scores[-1],
            via_api=via_api,
            rating=rating,
        )


RATINGS = RatingsBoard("ratings")
