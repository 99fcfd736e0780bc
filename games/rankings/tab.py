"""How a feature offers a leaderboard. Each `Tab` in a feature's tabs.py gets a page, a REST route,
an embed and a place on every club's page."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import TYPE_CHECKING, Any

from games.common.features import declared
from games.rankings.board import Leaderboard, RatingsBoard
from games.rankings.schemas import BoardQuery, RatingsQuery

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, kw_only=True)
class Tab:
    slug: str  # in /leaderboards/SLUG/, /api/v1/leaderboards/SLUG/ and /embed/SLUG/
    title: "StrOrPromise"
    position: int  # among the tabs, the lowest first
    description: str  # for the API's schema
    board: Callable[[Any, date], Leaderboard]  # returns the unfiltered board for a query and a day
    query: type[BoardQuery] = BoardQuery
    template: str = "rankings/board_page.html"  # or one that extends it
    embed_title: "StrOrPromise" = ""  # if `title` is too short to stand alone
    is_daily: bool = False  # whether each day has a board, and so the address names a day

    def filtered(self, asked: BoardQuery, day: date) -> Leaderboard:
        """The board, without the kinds of player that the query leaves out."""
        board = self.board(asked, day)
        if isinstance(board, RatingsBoard) and isinstance(asked, RatingsQuery):
            board = board.including(provisional=asked.provisional, idle=asked.idle)
        return board.including_programs(asked.via_api)


@cache
def all_tabs() -> dict[str, Tab]:
    return {tab.slug: tab for tab in sorted(declared("tabs", "tabs"), key=lambda tab: tab.position)}
