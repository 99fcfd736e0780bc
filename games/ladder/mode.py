"""A rated game against a deal that nobody else gets: timed, with no help and no peek."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.urls import reverse
from django.utils.translation import pgettext_lazy

from games.engine import Action, IllegalMoveError, Move, State
from games.ladder.board import LadderBoard
from games.ladder.queries import ladder_changes
from games.ladder.reasons import LadderReason
from games.ladder.services.evidence import coaching_flags
from games.models import Flag, Game, Inspection, Kind
from games.models.ladder import GAME_TIME
from games.models.mode import GamePage, Mode, Terms, register
from games.play.schemas.replays import StakeView
from games.play.services import inspections
from games.play.services.lookalikes import release_lookalikes
from games.rankings.board import Leaderboard


@register
class LadderMode(Mode):
    kind = Kind.LADDER.value
    name = pgettext_lazy("rated solo play", "Ladder")
    allows_peeks = False

    def terms(self, game: Game) -> Terms:
        return Terms(ranked=True, clock_at=game.created_at, deadline=game.created_at + GAME_TIME)

    def page(self, game: Game) -> GamePage:
        return page_for(game.draw)

    def check_move(self, game: Game, state: State, move: Move, via_api: bool) -> None:
        if move is Action.UNDO and state.undo and state.undo.is_peek and not state.is_over:
            raise IllegalMoveError(LadderReason.NO_PEEK)

    def hint_refusal(self, game: Game) -> str:
        return LadderReason.NO_HELP_ON_THE_LADDER

    def boards(self, game: Game) -> Sequence[Leaderboard]:
        board = LadderBoard.of(game.draw)
        return [board, board.settled] if game.ranked else []

    def on_end(self, games: Sequence[Game]) -> None:
        for game in games:
            assert game.deadline is not None
            release_lookalikes(game.deck, game.deadline)
        # Not games played via the API: they are labelled as such, and may use the coach.
        inspections.queue(game for game in games if game.ranked and game.moves and not game.via_api)

    def replay_fields(self, game: Game) -> dict[str, Any]:
        return {"stake": StakeView(game.stake.deal_rating, game.stake.win, game.stake.loss)}

    def rating_change(self, game: Game) -> int | None:
        return ladder_changes([game]).get(game.pk)

    def inspect(self, inspection: Inspection) -> Iterable[Flag]:
        return coaching_flags(inspection)


def page_for(draw: int) -> GamePage:
    return GamePage("ladder/game.html", reverse("ladder", query={"draw": draw}), "improve")
