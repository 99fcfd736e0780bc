"""A leaderboard's rows as plain values, which `{% shared %}` can use as cache keys."""

from typing import NamedTuple

from django import template

from games.rankings.board import Leaderboard
from games.rankings.queries.leaderboards import BoardPage, RankedRow

register = template.Library()


class RowPlayer(NamedTuple):
    """The fields of a player that parts/player.html reads."""

    username: str
    is_guest: bool
    is_active: bool
    is_bot: bool


class RowContent(NamedTuple):
    """All that a row shows but its rank, which changes far more often."""

    player: RowPlayer
    via_api: bool
    game: str  # empty if it has none
    cells: tuple[tuple[object, bool], ...]  # each with whether its column is optional
    links_replay: bool
    links_report: bool  # only while the replay is secret, since its page has a report form
    is_idle: bool


class TableRow(NamedTuple):
    rank: int
    content: RowContent


class BoardTable(NamedTuple):
    headings: tuple[tuple[str, bool], ...]
    above: tuple[TableRow, ...]
    mine: TableRow | None  # after the rest, if it is not on this page
    below: tuple[TableRow, ...]


@register.filter
def table(page: BoardPage) -> BoardTable:
    board = page.board
    rows = tuple(_row(row, board, _is_public(row)) for row in page.rows)
    players = [row.standing.player_id for row in page.rows]
    me = page.mine and page.mine.standing.player_id
    place = players.index(me) if me in players else len(rows)
    return BoardTable(
        tuple((str(column.heading), column.is_optional) for column in board.columns),
        rows[:place],
        page.mine and _row(page.mine, board, may_watch=True),
        rows[place + 1 :],
    )


def _is_public(row: RankedRow) -> bool:
    game = row.standing.game
    return game is not None and game.is_public


def _row(row: RankedRow, board: Leaderboard, may_watch: bool) -> TableRow:
    standing, player = row.standing, row.standing.player
    content = RowContent(
        RowPlayer(player.username, player.is_guest, player.is_active, player.is_bot),
        standing.via_api,
        standing.game.public_id if standing.game else "",
        cells=tuple([(column.value(standing), column.is_optional) for column in board.columns]),
        links_replay=board.keeps_best and may_watch,
        links_report=board.keeps_best and not may_watch,
        is_idle=standing.idle,
    )
    return TableRow(row.rank, content)
