"""A leaderboard's rows in the API, and the queries that choose and filter a board."""

from functools import partial
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

from games.common.paging import PageQuery
from games.common.reading import Slug, if_invalid
from games.engine import Status
from games.play.schemas.requests import Draw
from games.rankings.board import Leaderboard
from games.rankings.queries.leaderboards import BoardPage, RankedRow
from games.rankings.reasons import RankingReason

T = TypeVar("T")
OfGame = Annotated[T | None, Meta(description="null only on the puzzles' board")]


class RowView(Struct, omit_defaults=True):
    rank: int
    player: str
    bot: bool
    via_api: bool
    game: OfGame[str]
    won: OfGame[bool]
    home: OfGame[int]
    score: OfGame[int]
    ms: OfGame[int]
    moves: OfGame[int]
    streak: int | None = None
    best_streak: int | None = None
    rating: int | None = None
    provisional: bool | None = None
    idle: bool | None = None
    tier: str | None = None  # on the ladder


class LeaderboardView(Struct):
    results: list[RowView]
    next: str | None
    me: RowView | None


def leaderboard_view(page: BoardPage, next_url: str | None) -> LeaderboardView:
    view = partial(_row_view, page.board)
    return LeaderboardView(list(map(view, page.rows)), next_url, page.mine and view(page.mine))


def _row_view(board: Leaderboard, row: RankedRow) -> RowView:
    standing, game = row.standing, row.standing.game
    return RowView(
        rank=row.rank,
        player=standing.player.username,
        bot=standing.player.is_bot,
        via_api=standing.via_api,
        game=game.public_id if game else None,
        won=game.status == Status.WON if game else None,
        home=game.home if game else None,
        score=game.score if game else None,
        ms=game.ms if game else None,
        moves=game.moves if game else None,
        **board.extras(standing),
    )


class GroupQuery(PageQuery, kw_only=True):
    club: Annotated[Slug, Meta(description="Ranks among the members of one of your clubs")] = ""
    following: Annotated[
        bool,
        Meta(description="Ranks you among those that you follow"),
        if_invalid(RankingReason.BAD_FOLLOWING),
    ] = False


class BoardQuery(GroupQuery):
    via_api: Annotated[
        bool,
        Meta(description="false ranks without programs"),
        if_invalid(RankingReason.BAD_VIA_API),
    ] = True


class DailyBoardQuery(BoardQuery):
    draw: Draw = 1


class RatingsQuery(BoardQuery):
    provisional: Annotated[
        bool,
        Meta(description="false ranks without provisional ratings"),
        if_invalid(RankingReason.BAD_PROVISIONAL),
    ] = True
    idle: Annotated[
        bool,
        Meta(description="false ranks without those idle for 30 days"),
        if_invalid(RankingReason.BAD_IDLE),
    ] = True


class LiveBoardQuery(Struct):
    via_api: Annotated[bool, if_invalid(RankingReason.BAD_VIA_API)] = True
    rows: Literal[0, 10, 50] = 10  # few choices, since each is a frame to encode at every change
    html: bool = False
