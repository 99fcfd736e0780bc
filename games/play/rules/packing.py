"""The stored format of a packed log. It is frozen: stored logs must keep decoding.

An entry is a 40-bit big-endian integer: 31 bits of `ms`, then 9 that index MOVES.
"""

import struct
from collections.abc import Iterator, Sequence
from typing import NamedTuple

MOVES = (
    *"DUARX",
    *(f"{rank}{suit}>{to}" for suit in "CDHS" for rank in "A23456789TJQK" for to in "F1234567"),
)

_INDEX = {move: index for index, move in enumerate(MOVES)}
_BYTES, _MOVE_BITS, _MS_BITS = 5, 9, 31
_BY_INDEX = (*MOVES, *"?" * (2**_MOVE_BITS - len(MOVES)))


class LogEntry(NamedTuple):
    """An entry, without the cost of a model instance."""

    seq: int
    move: str
    ms: int


def entry_count(packed: bytes) -> int:
    return len(packed) // _BYTES


def pack(
    entries: Sequence[tuple[int, str, int]], last_seq: int, start: bytes = b""
) -> bytes | None:
    """Adds entries to the packed `start` of a log. None unless they continue it to `last_seq`, in
    order, and the format can hold each."""
    packed_seq = entry_count(start)
    if not entries or packed_seq + len(entries) != last_seq:
        return None
    packed = bytearray(start)
    for expected, (seq, move, ms) in enumerate(entries, packed_seq + 1):
        if seq != expected or move not in _INDEX or ms >> _MS_BITS:
            return None
        packed += (ms << _MOVE_BITS | _INDEX[move]).to_bytes(_BYTES)
    return bytes(packed)


def unpack(packed: bytes, after: int, until: int) -> Iterator[tuple[int, str, int]]:
    """The entries with `after < seq <= until`. A damaged move is "?", which does not replay."""
    for seq in range(after + 1, min(until, entry_count(packed)) + 1):
        ms, index = divmod(int.from_bytes(packed[(seq - 1) * _BYTES : seq * _BYTES]), 2**_MOVE_BITS)
        yield seq, _BY_INDEX[index], ms


def unpack_moves(packed: bytes) -> list[str]:
    """All the moves without their times, for which it is many times faster than `unpack`."""
    whole, mask = packed[: entry_count(packed) * _BYTES], 2**_MOVE_BITS - 1
    return [_BY_INDEX[last_bytes & mask] for (last_bytes,) in struct.iter_unpack(">3xH", whole)]
