"""A state's undo history as bytes, for states that are cached or sent to another process.

The engine keeps an `Undo` and a board for each move: five objects that every full garbage
collection visits, in a chain too deep to pickle. Here a move is ten bytes, from which the board
before it is worked out when it is asked for.
"""

from struct import Struct
from typing import NamedTuple, cast

from games.engine import Board, CardMove, Column, Move, State, parse_move
from games.engine.board import COLUMNS
from games.engine.cards import RANK, SUIT
from games.engine.state import Undo
from games.play.rules.packing import MOVES

_MOVES = tuple(map(parse_move, MOVES))
_INDEX = {move: index for index, move in enumerate(_MOVES)}
# The move's index, its seq, what it scored, whether it was a peek, and its origin.
_RECORD = Struct("<HIh?B")
# A card's origin is its column, plus COLUMNS if leaving turned a card over; or one of these.
_WASTE, _FOUNDATION = 2 * COLUMNS, 2 * COLUMNS + 1


class PackedUndo(NamedTuple):
    """Reads as an `Undo`. The moves before it are `records[:end]`."""

    board: Board
    points: int
    move: Move
    seq: int
    is_peek: bool
    records: bytes
    end: int

    @property
    def earlier(self) -> "PackedUndo | None":
        if not self.end:
            return None
        end = self.end - _RECORD.size
        index, seq, points, is_peek, origin = _RECORD.unpack_from(self.records, end)
        move = _MOVES[index]
        board = _board_before(self.board, move, origin)
        return PackedUndo(board, self.points - points, move, seq, is_peek, self.records, end)


def compact(state: State) -> State:
    """The same state, with its history packed."""
    last = state.undo
    if last is None or isinstance(last, PackedUndo):
        return state
    records: list[bytes] = []
    later: Undo | PackedUndo = last
    while isinstance(later, Undo) and (undo := later.earlier):
        points, origin = later.points - undo.points, _origin(undo.board, undo.move)
        records.append(_RECORD.pack(_INDEX[undo.move], undo.seq, points, undo.is_peek, origin))
        later = undo
    if isinstance(later, PackedUndo):
        records.append(later.records[: later.end])
    packed = b"".join(reversed(records))
    head = PackedUndo(
        last.board, last.points, last.move, last.seq, last.is_peek, packed, len(packed)
    )
    # Not `replace`, which takes twice as long, since this runs for every move.
    counts = state.status, state.seq, state.moves, state.peeks
    return State(state.rules, state.board, state.points, state.seen, *counts, cast(Undo, head))


def history_bytes(state: State) -> int:
    """At most, once it is compact."""
    return state.seq * _RECORD.size


def _origin(before: Board, move: Move) -> int:
    """For a draw or a recycle it is the size of the waste."""
    if not isinstance(move, CardMove):
        return len(before.waste)
    for index, (down, up) in enumerate(before.tableau):
        if move.card in up:
            return index + COLUMNS * (bool(down) and up[0] == move.card)
    return _WASTE if move.card in before.waste else _FOUNDATION


def _board_before(after: Board, move: Move, origin: int) -> Board:
    tableau, stock, waste, foundations, recycles = after
    if not isinstance(move, CardMove):
        cards = waste + stock
        return Board(tableau, cards[origin:], cards[:origin], foundations, recycles - (not waste))

    columns, heights, (card, to) = list(tableau), list(foundations), move
    run: tuple[str, ...] = (card,)
    if to is None:
        heights[SUIT[card]] -= 1
    else:
        down, up = columns[to]
        depth = up.index(card)
        columns[to], run = Column(down, up[:depth]), up[depth:]
    if origin == _WASTE:
        waste += run
    elif origin == _FOUNDATION:
        heights[SUIT[card]] = RANK[card]
    else:
        turned, index = divmod(origin, COLUMNS)
        down, up = columns[index]
        columns[index] = Column(down + up, run) if turned else Column(down, up + run)
    return Board(tuple(columns), stock, waste, tuple(heights), recycles)
