"""A rated game against a deal that nobody else gets: timed, with no help and no peek."""

from collections.abc import Iterable, Sequence

from django.urls import reverse
from django.utils.translation import pgettext_lazy

from games.boards.base import Leaderboard
from games.boards.ratings import LadderBoard
from games.engine import Action, IllegalMoveError, Move, State
from games.models import Flag, Game, Inspection, Kind
from games.models.ladder import GAME_TIME
from games.modes.base import Mode, Page, Terms, register
from games.reasons import Reason
from games.services import evidence, inspections
from games.services.lookalikes import release_lookalikes


@register
class LadderMode(Mode):
    kind = Kind.LADDER.value
    name = pgettext_lazy("rated solo play", "Ladder")
    allows_peeks = False

    def terms(self, game: Game) -> Terms:
        return Terms(ranked=True, clock_at=game.created_at, deadline=game.created_at + GAME_TIME)

    def page(self, game: Game) -> Page:
        return page_for(game.draw)

    def check_move(self, game: Game, state: State, move: Move, via_api: bool) -> None:
        if move is Action.UNDO and state.undo and state.undo.is_peek and not state.is_over:
            raise IllegalMoveError(Reason.NO_PEEK)

    def hint_refusal(self, game: Game) -> str:
        return Reason.NO_HELP_ON_THE_LADDER

    def boards(self, game: Game) -> Sequence[Leaderboard]:
        board = LadderBoard.of(game.draw)
        return [board, board.settled] if game.ranked else []

    def on_end(self, games: Sequence[Game]) -> None:
        for game in games:
            assert game.deadline is not None
            release_lookalikes(game.deck, game.deadline)
        # A program may well be the coach, and is labelled already.
        inspections.queue(game for game in games if game.ranked and game.moves and not game.via_api)

    def inspect(self, inspection: Inspection) -> Iterable[Flag]:
        return evidence.of_coaching(inspection)


def page_for(draw: int) -> Page:
    return Page("ladder/game.html", reverse("ladder", query={"draw": draw}), "ladder")
