"""Merges the logs of a shared table's seats. It needs no Django, so a worker process can do it."""

from collections.abc import Sequence

import msgspec
from msgspec import Raw, Struct

from games.play.rules.packing import entry_count, unpack


class TableMove(Struct):
    seat: int  # its index
    move: str
    ms: int


def merged(order: str, logs: Sequence[bytes]) -> list[TableMove]:
    """`order` has a digit for each move, its seat's index. Raises ValueError if a log is short."""
    entries = [unpack(log, 0, entry_count(log)) for log in logs]
    moves, ms = [], 0
    for seat in map(int, order):
        entry = next(entries[seat], None) if seat < len(entries) else None
        if entry is None:
            raise ValueError(f"the log of seat {seat} is too short")
        ms = max(ms, entry[2])  # the clocks of two hosts may differ a little
        moves.append(TableMove(seat, entry[1], ms))
    return moves


def merged_as_json(order: str, logs: Sequence[bytes]) -> Raw:
    return Raw(msgspec.json.encode(merged(order, logs)))
