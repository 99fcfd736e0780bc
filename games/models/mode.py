"""What a kind of game may decide. A feature subclasses `Mode`, and the code below it reaches that
as `game.mode`, without knowing which kinds there are."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from django.urls import reverse
from django.utils.translation import gettext_lazy, gettext_noop

from games.engine import Move, State

if TYPE_CHECKING:
    from django.db.models import QuerySet
    from django_stubs_ext import StrOrPromise

    from accounts.models import Player
    from games.models import Flag, Game, Inspection
    from games.rankings.board import Leaderboard

NO_HINT_IN_PLAY = gettext_noop("There are no hints while others are still playing this deal.")


class Terms(NamedTuple):
    """The fields of a new game that its mode sets."""

    ranked: bool = False
    via_api: bool = False
    peek_cost: int = 0
    clock_at: datetime | None = None  # when the clock starts; None is at the first move
    deadline: datetime | None = None  # None is untimed: the clock pauses, and idle games expire
    secret_until: datetime | None = None  # None makes the cards public as the game ends


class GamePage(NamedTuple):
    """How /games/ID/ shows a game."""

    template: str
    result_url: str  # where the player goes once the game is over
    section: str = "play"  # which of the navigation's five places to mark


class Mode:
    """The defaults are those of an unranked, untimed game that is on no board."""

    kind: ClassVar[str]  # stored in `Game.kind`, and shown by the API; 16 characters at most
    name: ClassVar[StrOrPromise] = gettext_lazy("Game")
    peek_unranks: ClassVar[bool] = False
    allows_peeks: ClassVar[bool] = True  # what clients are told; `check_move` does the refusing

    def terms(self, game: Game) -> Terms:
        """Asked once, of a game that has its player, rules and deal but is not yet saved."""
        return Terms()

    def title(self, game: Game) -> str:
        return str(self.name)

    def page(self, game: Game) -> GamePage | None:
        """None if the game is played on some other page."""
        return None

    def url(self, game: Game) -> str | None:
        """Where its player resumes an open game."""
        return reverse("game", args=[game.public_id]) if self.page(game) else None

    def check_move(self, game: Game, state: State, move: Move, via_api: bool) -> None:
        """Raises ForbiddenError or IllegalMoveError to refuse a player's move, resigning included.
        It runs for every move on the writer's thread, so it should make no query."""

    def hint_refusal(self, game: Game) -> str | None:
        """The reason that the game gets no hint, if there is one."""
        return NO_HINT_IN_PLAY if game.deal_is_in_play else None

    def topics(self, game: Game) -> Iterable[str]:
        """Broadcast topics to notify after each move, besides the game's own."""
        return ()

    def progress_topics(self, game: Game) -> Iterable[str]:
        """More, to notify only when the game's count of cards home changes."""
        return ()

    def boards(self, game: Game) -> Sequence[Leaderboard]:
        """The boards that an ended game counts for."""
        return ()

    def results(self, games: QuerySet[Game]) -> QuerySet[Game]:
        """Narrows a player's ended games to those worth passing to `boards`, for a rebuild."""
        return games.filter(ranked=True)

    def on_end(self, games: Sequence[Game]) -> None:
        """Runs in the transaction that ends these games, after their boards are updated."""

    def inspect(self, inspection: Inspection) -> Iterable[Flag]:
        """Runs in the background, for a game given to `inspections.queue`. Returns new flags."""
        return ()

    def on_void(self, game: Game, voided: bool) -> Iterable[Game]:
        """Runs as an operator voids or restores a game. Returns all the games that go with it."""
        return [game]

    def on_merge(self, games: QuerySet[Game], guest: Player, account: Player) -> None:
        """Runs just before a guest's games pass to the account that they log in to. By default
        they are unranked, or one could play as many guests and bring only the good results."""
        games.update(ranked=False)

    def replay_fields(self, game: Game) -> dict[str, Any]:
        """Optional fields of `ReplayView` that this kind of game fills in."""
        return {}

    def replay_url(self, game: Game, viewer: Player | None) -> str | None:
        """Where /replays/ID/ leads, if that page cannot show the game. It may refuse the viewer."""
        return None

    def rating_change(self, game: Game) -> int | None:
        """What the game did to its player's rating, for its replay's page."""
        return None


MODES: dict[str, Mode] = {}

M = TypeVar("M", bound=type[Mode])


def register(mode: M) -> M:
    MODES[mode.kind] = mode()
    return mode


def mode_of(kind: str) -> Mode:
    """A stored game outlives its feature's package, and then has the defaults."""
    return MODES.get(kind) or Mode()
