"""Replays stored logs, for their scores. It needs no Django, so a worker process can do it."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from msgspec import Raw, Struct

from games.engine import Card, Rules, State, Status, parse_deck, parse_move
from games.play.rules.packing import unpack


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


def replayed(deck: str, rules: Rules, log: Iterable[tuple[int, str, int]], last: int) -> Replayed:
    """Raises ValueError unless the log is legal, and ends at the `last` seq."""
    state, moves = State.start(parse_deck(deck), rules), []
    for seq, move, ms in log:
        state = state.play(parse_move(move))
        moves.append(EntryView(seq, move, ms, state.score))
    if state.seq != last:
        raise ValueError("its log has a gap")
    return Replayed(moves, state.status, state.score, state.seen)


def replay_all(games: list[StoredGame]) -> list[Replayed | None]:
    """A damaged game gives None."""
    results: list[Replayed | None] = []
    for deck, rules, log, last in games:
        try:
            found = replayed(deck, rules, unpack(log, 0, last), last)
        except ValueError:
            results.append(None)
        else:
            results.append(found._replace(moves=Raw(msgspec.json.encode(found.moves))))
    return results
