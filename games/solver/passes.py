"""Looks for a win with fewer recycles, by solving the position again under tighter limits.

Recycles cost points, and the local edits of `shortening` seldom save a whole pass of the stock.
"""

from games.engine.rules import MOST_RECYCLES
from games.solver.position import Layout, Position, play
from games.solver.search import Search
from games.solver.verdicts import Verdict

_NODES_PER_LIMIT = 20_000


def with_fewer_recycles(
    layout: Layout, start: Position, line: list[int], free: int, deadline: float
) -> list[int]:
    """Tries each recycle limit from `free` (the number that cost no points) up to one fewer than
    `line` uses. Returns the first win found, or else `line`."""
    limited = layout._replace(limits_recycles=True)
    end = start._replace(recycles=len(line))
    for move in line:
        end = play(limited, end, move)
    for limit in range(free, min(len(line) - end.recycles, MOST_RECYCLES)):
        search = Search(limited, start._replace(recycles=limit))
        if search.run(deadline, _NODES_PER_LIMIT) is Verdict.WINNABLE:
            return search.line
    return line
