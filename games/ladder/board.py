from dataclasses import dataclass
from typing import Self

from games.ladder.queries import LadderRating, ladder_rating_of
from games.rankings.board import RatingsBoard


@dataclass(frozen=True)
class LadderBoard(RatingsBoard):
    draw: int = 1

    @classmethod
    def of(cls, draw: int) -> Self:
        return cls(f"ladder:{draw}", draw=draw)

    def rating_of(self, player_id: int) -> LadderRating:
        return ladder_rating_of(player_id, self.draw)
