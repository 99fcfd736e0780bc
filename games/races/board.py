from games.races.queries.ratings import RaceRating, race_rating_of
from games.rankings.board import RatingsBoard


class RaceRatingsBoard(RatingsBoard):
    def rating_of(self, player_id: int) -> RaceRating | None:
        return race_rating_of(player_id)


RATINGS = RaceRatingsBoard("ratings")
