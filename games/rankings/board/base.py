"""What a type of leaderboard must provide."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

if TYPE_CHECKING:
    from django.db.models import QuerySet
    from django_stubs_ext import StrOrPromise

    from accounts.models import Player
    from games.models import Game, Standing


class Column(NamedTuple):
    """A column of a board's page, after the rank and the player."""

    heading: StrOrPromise
    value: Callable[[Standing], object]
    is_optional: bool = False  # hidden on a narrow screen


@dataclass(frozen=True)
class Leaderboard:
    """One board. A subclass decides the order (`standing`) and what a row shows (`columns` on a
    page, `extra_fields` in the API).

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

    def including_programs(self, included: bool) -> Self:
        return replace(self, via_api=included)

    def within(self, players: QuerySet[Player] | None) -> Self:
        """The same board, ranked among these players alone, or with None among all."""
        return replace(self, scope=players)


def board_topic(key: str) -> str:
    return f"board:{key}"
