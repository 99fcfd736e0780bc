"""A leaderboard's rows, as plain values, so that their HTML can be shared."""

from collections.abc import Sequence
from typing import NamedTuple

from django import template

from games.rankings.board.base import Column
from games.rankings.queries.leaderboards import BoardPage, RankedRow

register = template.Library()


class Name(NamedTuple):
    """What parts/player.html reads of a player."""

    username: str
    is_guest: bool
    is_active: bool
    is_bot: bool


class Result(NamedTuple):
    """All that a row shows but its rank, which changes far more often."""

    player: Name
    via_api: bool
    game: str
    links_replay: bool
    cells: tuple[tuple[object, bool], ...]  # each with whether its column is optional
    links_report: bool = False  # a replay that is open has its own form
    is_idle: bool = False


class Line(NamedTuple):
    rank: int
    result: Result


class Table(NamedTuple):
    headings: tuple[tuple[str, bool], ...]
    above: tuple[Line, ...]
    mine: Line | None  # after the rest, if it is not on this page
    below: tuple[Line, ...]


@register.filter
def table(page: BoardPage) -> Table:
    columns, has_replays = page.board.columns, page.board.keeps_best
    lines = tuple(
        _line(row, columns, has_replays, row.standing.game.is_public) for row in page.rows
    )
    players = [row.standing.player_id for row in page.rows]
    me = page.mine and page.mine.standing.player_id
    place = players.index(me) if me in players else len(lines)
    return Table(
        tuple((str(column.heading), column.is_optional) for column in columns),
        lines[:place],
        page.mine and _line(page.mine, columns, has_replays, is_open=True),
        lines[place + 1 :],
    )


def _line(row: RankedRow, columns: Sequence[Column], has_replay: bool, is_open: bool) -> Line:
    standing, player = row.standing, row.standing.player
    name = Name(player.username, player.is_guest, player.is_active, player.is_bot)
    cells = tuple([(column.value(standing), column.is_optional) for column in columns])
    game = standing.game.public_id
    links_replay, links_report = has_replay and is_open, has_replay and not is_open
    result = Result(name, standing.via_api, game, links_replay, cells, links_report, standing.idle)
    return Line(row.rank, result)
