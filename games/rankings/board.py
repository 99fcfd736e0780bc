"""The base classes of leaderboards: `Leaderboard`, and its kinds for best games and for ratings."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol, Self

from django.utils import timezone
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.common.formats import clock, points, rating
from games.models import Game, Standing
from games.rankings.rules import by_score

if TYPE_CHECKING:
    from django.db.models import QuerySet
    from django_stubs_ext import StrOrPromise

    from accounts.models import Player

IDLE_AFTER = timedelta(days=30)


class Column(NamedTuple):
    """A column of a board's page, after the rank and the player."""

    heading: StrOrPromise
    value: Callable[[Standing], object]
    is_optional: bool = False  # hidden on a narrow screen


@dataclass(frozen=True)
class Leaderboard:
    """One board. A subclass decides the order (`standing`) and what a row shows (`columns` on a
    page, `extras` in the API).

    Every board is stored twice, with and without games played via the API, so that either is a
    slice of one index. By default the API shows the first, and pages the second.
    """

    name: str  # stored in its rows, such as daily:2026-06-10:1
    via_api: bool = True  # whether games played via the API are included
    scope: QuerySet[Player] | None = field(default=None, compare=False, repr=False)
    # Whether a rating board includes provisional players, and idle ones.
    provisional: bool = field(default=True, compare=False, repr=False, kw_only=True)
    idle: bool = field(default=True, compare=False, repr=False, kw_only=True)

    # Whether a row is its player's best game, and so is replaced only by one of higher merit.
    keeps_best: ClassVar[bool] = False
    # The fields of Standing that the API adds to each row.
    extra_fields: ClassVar[tuple[str, ...]] = ()

    @property
    def key(self) -> str:
        """What `Standing.board` holds."""
        return self.name if self.via_api else f"{self.name}:people"

    @property
    def columns(self) -> Sequence[Column]:
        raise NotImplementedError

    def standing(self, player_id: int, games: Sequence[Game]) -> Standing | None:
        """The player's row, unsaved, with `merit` as its sort key and `via_api` set if any game
        behind it was. `games` are those being entered on this board, the earliest first."""
        raise NotImplementedError

    def extras(self, standing: Standing) -> dict[str, Any]:
        """The fields that the API adds to a row."""
        return {name: getattr(standing, name) for name in self.extra_fields}

    def including_programs(self, included: bool) -> Self:
        return replace(self, via_api=included)

    def within(self, players: QuerySet[Player] | None) -> Self:
        """The same board, ranked among these players alone, or with None among all."""
        return replace(self, scope=players)


def board_topic(key: str) -> str:
    return f"board:{key}"


SCORE = Column(pgettext_lazy("noun", "Score"), lambda row: points(row.shown_game.score))
TIME = Column(pgettext_lazy("time taken", "Time"), lambda row: clock(row.shown_game.ms))
MOVES = Column(pgettext_lazy("noun", "Moves"), lambda row: row.shown_game.moves, is_optional=True)
RATING = Column(gettext_lazy("Rating"), lambda row: rating(row.rating, row.provisional))


class BestGameBoard(Leaderboard):
    """Lists each player's best game."""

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


class HasRating(Protocol):
    @property
    def rating(self) -> int: ...


class PlayerRating(Protocol):
    """What a player's rated games add up to."""

    @property
    def skill(self) -> HasRating: ...
    @property
    def is_provisional(self) -> bool: ...
    @property
    def via_api(self) -> bool: ...  # whether any of the games was played via the API
    @property
    def last_game_id(self) -> int | None: ...  # None if it does not come from games
    @property
    def last_score(self) -> int: ...
    @property
    def played_at(self) -> datetime | None: ...


@dataclass(frozen=True)
class RatingsBoard(Leaderboard):
    is_settled: bool = field(default=False, repr=False, kw_only=True)

    extra_fields = ("rating", "provisional", "idle")

    @property
    def columns(self) -> Sequence[Column]:
        return (RATING,)

    @property
    def settled(self) -> Self:
        """Without provisional and idle players, as pages show it. It is stored as a board of its
        own, so that its ranks come from tallies. A chore calls `drop_idle_ratings` on it."""
        return replace(self, name=f"{self.name}:settled", is_settled=True)

    def including(self, *, provisional: bool, idle: bool) -> Self:
        """Leaving out only one kind has no tallies, so ranks are counted along `rating_order`."""
        if provisional or idle:
            return replace(self, provisional=provisional, idle=idle)
        return self.settled

    def rating_of(self, player_id: int) -> PlayerRating | None:
        """None, or one with no `played_at`, if the player has no rated game."""
        raise NotImplementedError

    def standing(self, player_id: int, games: Sequence[Game]) -> Standing | None:
        rated = self.rating_of(player_id)
        # A rating sums all its games, so one played via the API marks the whole of it.
        if rated is None or rated.played_at is None or (rated.via_api and not self.via_api):
            return None
        idle_at = rated.played_at + IDLE_AFTER
        if self.is_settled and (rated.is_provisional or idle_at <= timezone.now()):
            return None
        return Standing(
            board=self.key,
            player_id=player_id,
            game_id=rated.last_game_id,
            merit=rated.skill.rating,
            score=rated.last_score,
            via_api=rated.via_api,
            rating=rated.skill.rating,
            provisional=rated.is_provisional,
            idle_at=idle_at,
        )
