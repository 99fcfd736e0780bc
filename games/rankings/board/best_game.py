"""The base of boards that list each player's best game."""

from collections.abc import Sequence

from django.utils.translation import pgettext_lazy

from games.common.formats import clock, points
from games.models import Game, Standing
from games.rankings.board.base import Column, Leaderboard
from games.rankings.rules import by_score

SCORE = Column(pgettext_lazy("noun", "Score"), lambda row: points(row.game.score))
TIME = Column(pgettext_lazy("time taken", "Time"), lambda row: clock(row.game.ms))
MOVES = Column(pgettext_lazy("noun", "Moves"), lambda row: row.game.moves, is_optional=True)


class BestGameBoard(Leaderboard):
    keeps_best = True

    @property
    def columns(self) -> Sequence[Column]:
        return SCORE, TIME, MOVES

    def merit(self, game: Game) -> int:
        """The sort key: higher is better."""
        return merit_of(game)

    def standing(self, player_id: int, games: Sequence[Game]) -> Standing | None:
        allowed = (game for game in games if self.via_api or not game.via_api)
        best = max(allowed, key=self.merit, default=None)
        return Standing.on(self.key, best, self.merit(best)) if best else None


def merit_of(game: Game) -> int:
    return by_score(game.home, game.score, game.ms)
