from datetime import datetime
from typing import NamedTuple

from games.models import Puzzler
from games.puzzles.rules.ratings import Skill
from games.rankings.board import RatingsBoard


class ListedRating(NamedTuple):
    skill: Skill
    via_api: bool
    played_at: datetime
    last_game_id: None = None
    last_score: int = 0

    @property
    def is_provisional(self) -> bool:
        return self.skill.is_provisional


class PuzzlesBoard(RatingsBoard):
    def rating_of(self, player_id: int) -> ListedRating | None:
        row = Puzzler.objects.filter(player=player_id, is_unlisted=False).first()
        if row is None:
            return None
        return ListedRating(Skill(row.rating, row.sigma, row.attempts), row.via_api, row.rated_at)


PUZZLES = PuzzlesBoard("puzzles")

boards_without_games = [PUZZLES, PUZZLES.settled]
