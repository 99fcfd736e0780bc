from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from django.utils.translation import pgettext_lazy

from games.ladder.queries import LadderRating, ladder_rating_of
from games.ladder.rules.tiers import tier_of
from games.models import Standing
from games.rankings.board import RATING, Column, RatingsBoard


def _tier_name(row: Standing) -> str:
    return "–" if row.provisional else str(tier_of(row.merit).name)  # its merit is its rating


_TIER = Column(pgettext_lazy("of a rating", "Tier"), _tier_name)


@dataclass(frozen=True)
class LadderBoard(RatingsBoard):
    draw: int = 1

    @classmethod
    def of(cls, draw: int) -> Self:
        return cls(f"ladder:{draw}", draw=draw)

    @property
    def columns(self) -> Sequence[Column]:
        return _TIER, RATING

    def extras(self, standing: Standing) -> dict[str, Any]:
        return super().extras(standing) | {"tier": tier_of(standing.merit).key}

    def rating_of(self, player_id: int) -> LadderRating:
        return ladder_rating_of(player_id, self.draw)
