"""Replays stored logs. It needs no Django, so a worker process can do it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import Raw, Struct

from games.engine import Card, Move, Rules, State, Status, parse_deck, parse_move
from games.play.rules.history import compact
from games.play.rules.packing import pack, unpack

Result = TypeVar("Result")


class EntryView(Struct):
    seq: int
    move: str
    ms: int
    score: int


class Replayed(NamedTuple):
    moves: list[EntryView] | Raw  # the latter is the same, as JSON
    status: Status
    score: int
    seen: frozenset[Card]


class StoredGame(NamedTuple):
    deck: str
    rules: Rules
    log: bytes
    seq: int


def moves_in(game: StoredGame) -> list[Move]:
    """Like the functions below, it raises ValueError for a damaged game."""
    moves = [parse_move(move) for _, move, _ in unpack(game.log, 0, game.seq)]
    if len(moves) != game.seq:
        raise ValueError("its log has a gap")
    return moves


def call_with_log(
    game: StoredGame, function: Callable[..., Result], arguments: tuple[object, ...]
) -> Result:
    return function(_first_state(game), moves_in(game), *arguments)


def last_state(game: StoredGame) -> State:
    return compact(_first_state(game).play_all(moves_in(game)))


def without_undos(game: StoredGame) -> tuple[State, bytes] | None:
    """The state and the packed log of a new game that has gone straight to this one's position,
    with no time on its clock. None if this one is over."""
    start = _first_state(game)
    state = start.play_all(moves_in(game))
    if state.is_over:
        return None
    if len(path := state.path) < game.seq:
        state = start.play_all(path)
    entries = [(seq, str(move), 0) for seq, move in enumerate(path, 1)]
    return compact(state), pack(entries, state.seq) or b""


def replayed(deck: str, rules: Rules, log: Iterable[tuple[int, str, int]], last: int) -> Replayed:
    """The log must be legal, and end at the `last` seq."""
    state, moves = State.start(parse_deck(deck), rules), []
    for seq, move, ms in log:
        state = state.play(parse_move(move))
        moves.append(EntryView(seq, move, ms, state.score))
    if state.seq != last:
        raise ValueError("its log has a gap")
    return Replayed(moves, state.status, state.score, state.seen)


def replayed_as_json(game: StoredGame) -> Replayed:
    found = replayed(game.deck, game.rules, unpack(game.log, 0, game.seq), game.seq)
    return found._replace(moves=Raw(msgspec.json.encode(found.moves)))


def replay_all(games: list[StoredGame]) -> list[Replayed | None]:
    """A damaged game gives None."""
    results: list[Replayed | None] = []
    for game in games:
        try:
            results.append(replayed_as_json(game))
        except ValueError:
            results.append(None)
    return results


def _first_state(game: StoredGame) -> State:
    return State.start(parse_deck(game.deck), game.rules)
