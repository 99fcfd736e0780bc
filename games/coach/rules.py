"""The coach's work on a whole game. It needs no Django, so a worker process can do it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from games.engine import Board, Deck, Move, Rules, State, deal, parse_move, step
from games.engine.state import Undo
from games.solver.coach.judging.practice import Exercise, exercise_at

_MOST_KEPT = 80  # 14 or more are then take-backs, which is past the most that the coach counts


class Route(NamedTuple):
    """A game's moves, less those that were undone. Positions are numbered from 0, the deal."""

    moves: list[str]
    seqs: list[int]
    proven: tuple[int, tuple[Move, ...]] | None  # its last position on a winning line, and the rest


def route_of(state: State, deck: Deck, winning_line: str) -> Route:
    undos = state.undos
    line = [parse_move(move) for move in winning_line.split()]
    boards = [*(undo.board for undo in undos), state.board]
    proven = _last_position_on(line, deck, boards, state.rules)
    return Route([str(undo.move) for undo in undos], [undo.seq for undo in undos], proven)


def light_exercise_at(start: State, log: Iterable[Move], seq: int) -> Exercise:
    """An answer cannot undo, so its history serves only to count the take-backs since the last new
    card. This keeps just the latest moves to and from the foundations."""
    exercise = exercise_at(start, log, seq)
    kept: list[Undo] = []
    later, undo = exercise.state.board, exercise.state.undo
    while undo and not undo.is_peek and len(kept) < _MOST_KEPT:
        if undo.board.home != later.home:
            kept.append(undo)
        later, undo = undo.board, undo.earlier
    history = None
    for each in reversed(kept):
        history = replace(each, earlier=history)
    return exercise._replace(state=replace(exercise.state, undo=history))


def _last_position_on(
    line: Sequence[Move], deck: Deck, boards: Sequence[Board], rules: Rules
) -> tuple[int, tuple[Move, ...]] | None:
    board, played_to = deal(deck), {}
    for index, move in enumerate(line):
        played_to[_position_key(board, rules)] = index
        board = step(board, move, rules).board
    for position in reversed(range(len(boards))):
        if (played := played_to.get(_position_key(boards[position], rules))) is not None:
            return position, tuple(line[played:])
    return None


def _position_key(board: Board, rules: Rules) -> Board:
    """With no limit on recycles, positions that differ only in their count are equal."""
    return board._replace(recycles=0) if rules.max_recycles is None else board
