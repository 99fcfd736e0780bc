"""A log as the admin shows it. It needs no Django, so a worker process can write it."""

from collections.abc import Iterable
from html import escape

from games.play.rules.packing import unpack


def log_table(log: Iterable[tuple[int, str, int]]) -> str:
    rows = "".join(
        f"<tr><td>{seq}</td><td>{escape(move)}</td><td>{ms / 1000:.2f}</td></tr>"
        for seq, move, ms in log
    )
    return f"<table><tr><th>Seq</th><th>Move</th><th>Seconds</th></tr>{rows}</table>"


def packed_log_table(log: bytes, last_seq: int) -> str:
    return log_table(unpack(log, 0, last_seq))
