"""Limits on a client's JSON, checked before any of it is built.

A megabyte of empty lists would become 25 MB of objects, in one call that holds the GIL.
"""

from itertools import accumulate

MOST_VALUES = 10_000  # the longest offline game has about 6,000
DEEPEST = 32

_STEPS = dict.fromkeys(b"[{", 1) | dict.fromkeys(b"]}", -1) | dict.fromkeys(b",", 0)
_NOT_PUNCTUATION = bytes(set(range(256)) - {*_STEPS, *b'"'})


def is_within_limits(data: bytes) -> bool:
    """For UTF-8. An empty list or object counts twice. Invalid JSON is left to the parser."""
    if len(data) <= 2 * DEEPEST:  # as a move is
        return True
    unescaped = data.replace(rb"\\", b"").replace(rb"\"", b"")
    punctuation = unescaped.translate(None, _NOT_PUNCTUATION)
    if punctuation.count(b'"') > 4 * MOST_VALUES:  # a value and its key have four at most
        return False
    structure = b"".join(punctuation.split(b'"')[::2])
    if 1 + sum(map(structure.count, b"[{,")) > MOST_VALUES or len(structure) > 2 * MOST_VALUES:
        return False
    return max(accumulate(map(_STEPS.__getitem__, structure)), default=0) <= DEEPEST
