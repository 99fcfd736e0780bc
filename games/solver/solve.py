"""The solver's entry points: a verdict on any position, alone or with a line that wins."""

from math import inf
from time import perf_counter

from games.engine import Board, Rules, deal, numbered
from games.solver.blind import blind_game, win_share
from games.solver.passes import with_fewer_recycles
from games.solver.position import Layout, Position, encode, has_free_stock, with_free_stock
from games.solver.search import Search
from games.solver.shortening import shortened
from games.solver.spelling import spell
from games.solver.verdicts import Solution, Verdict

LONGEST_LINE = 249

_SHORTENING_SECONDS = 0.09
_SPELLING_SECONDS = 0.004
_RESCUE_SECONDS = 0.01
_FIRST_TRY_NODES = 10_000
_FREE_STOCK_NODES = 500_000


def decide(board: Board, rules: Rules, seconds: float) -> Verdict:
    """Only the verdict. It is several times faster than `solve`, which mostly shortens the line."""
    deadline = perf_counter() + seconds
    return (
        Verdict.WINNABLE if board.is_won else _run_search(*encode(board, rules), deadline).verdict
    )


def solve(board: Board, rules: Rules, seconds: float, *, shorten: bool = True) -> Solution:
    """Decides the position as a player who knows every card. Call `warm_up` first, or compiling
    will overrun `seconds`."""
    deadline = perf_counter() + seconds
    if board.is_won:
        return Solution(Verdict.WINNABLE)
    layout, start = encode(board, rules)
    search = _run_search(layout, start, deadline)
    verdict, line = search.verdict, search.line
    if verdict is not Verdict.WINNABLE:
        return Solution(verdict)
    if shorten:
        deadline = min(deadline - _SPELLING_SECONDS, perf_counter() + _SHORTENING_SECONDS)
        free = max(0, rules.points.free_recycles - board.recycles)
        line = with_fewer_recycles(layout, start, line, free, _halfway_to(deadline))
        line = shortened(board, rules, line, deadline)
    moves = spell(board, rules, line)
    if len(moves) > LONGEST_LINE:
        # An overlong line is rare, so shorten it briefly even if `shorten` is off or time is up.
        line = shortened(board, rules, line, perf_counter() + _RESCUE_SECONDS)
        moves = spell(board, rules, line)
    return Solution(verdict, moves)


def warm_up() -> None:
    """Compiles the solver and the blind player, or loads them from Numba's cache."""
    deck, rules = numbered(32), Rules(draw=3)  # winnable, and makes the hash table grow
    solve(deal(deck), rules, inf)
    blind_game(deck, rules, seed=0)
    win_share(deck, rules, playouts=1)


def _run_search(layout: Layout, start: Position, deadline: float) -> Search:
    """Returns whichever search reached the verdict: the real one, or that of a relaxed game."""
    search = Search(layout, start)
    if search.run(deadline, _FIRST_TRY_NODES) is Verdict.UNKNOWN and not has_free_stock(layout):
        # Try a relaxation: a loss with a free stock is a real loss, and takes far fewer nodes.
        relaxed = Search(*with_free_stock(layout, start))
        if relaxed.run(_halfway_to(deadline), _FREE_STOCK_NODES) is Verdict.UNWINNABLE:
            return relaxed
    search.run(deadline)
    return search


def _halfway_to(deadline: float) -> float:
    return (perf_counter() + deadline) / 2
