"""A room's cards: its live tables, and a shared table's replay."""

from typing import cast

from msgspec import UNSET, Struct, UnsetType

from games.common.errors import DamagedGameError, NotFoundError
from games.engine import Card, Status
from games.models.race import Race
from games.play.queries.long_logs import run_by_length
from games.play.reasons import GameReason
from games.play.schemas.games import BoardView, RulesView, board_view, rules_view
from games.races.queries.table_logs import seats_with_logs
from games.races.queries.tables import Layout
from games.races.reasons import RaceReason
from games.races.rules.table_log import TableMove, merged_as_json


class SeatView(Struct):
    seat: int
    name: str
    home: int
    board: BoardView | None  # None before the deal
    seq: int  # of its game: the piles hold what it sent home up to here
    status: Status
    stuck: bool


class TableView(Struct):
    seats: list[SeatView]
    # With shared foundations, in the order that the piles were started.
    piles: list[Card] | UnsetType = UNSET  # the top card of each
    pile_seats: list[tuple[int, ...]] | UnsetType = UNSET  # who played each card, as seat indexes


class TableReplayView(Struct):
    rules: RulesView
    names: list[str]
    decks: list[str]
    moves: list[TableMove]


def table_view(layout: Layout) -> TableView:
    """Face-up cards only. The caller checks who may see them."""
    standings, names, table, states, _ = layout
    seats = []
    for index, (seat, progress, *_) in enumerate(standings.racers):
        view = SeatView(
            seat.pk, names[index], progress.home, None, 0, Status(progress.status), False
        )
        if state := states.get(seat.pk):
            view.home, view.board, view.seq = state.board.home, board_view(state.board), state.seq
            view.status = state.status if state.is_over else view.status
            view.stuck = view.status is Status.PLAYING and bool(table and not table.can_move(index))
        seats.append(view)
    if not standings.race.is_shared:
        return TableView(seats)
    piles = table.piles if table else ()
    return TableView(seats, [pile.top for pile in piles], [pile.seats for pile in piles])


def table_replay_view(race: Race) -> TableReplayView:
    """The decks are in it, so the table must have ended."""
    if not (race.is_shared and race.is_dealt and race.finished_at):
        raise NotFoundError(RaceReason.NO_TABLE_REPLAY)
    order, (seats, logs) = race.table.order, seats_with_logs(race)
    try:
        moves = run_by_length(len(order), merged_as_json, order, logs)
    except ValueError as error:
        raise DamagedGameError(GameReason.DAMAGED_GAME) from error
    return TableReplayView(
        rules=rules_view(race.rules),
        names=[seat.public_name for seat in seats],
        decks=[seat.deck for seat in seats],
        moves=cast(list[TableMove], moves),
    )
