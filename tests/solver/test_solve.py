"""Verdicts and lines. No test here sets a time limit that a slow machine could miss."""

import subprocess
import sys
from math import inf
from pathlib import Path
from statistics import median

import pytest

from games.engine import Action, CardMove, Rules, Scoring, State, deal, numbered, step
from games.engine.board import WON
from games.solver import solve as solving
from games.solver import tree
from games.solver.position import encode
from games.solver.search import Search
from games.solver.solve import LONGEST_LINE, decide, solve
from games.solver.spelling import spell
from games.solver.verdicts import Solution, Verdict
from tests.solver.deals import known_deals
from tests.solver.endgames import EVERY_OPTION, endgame


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """Shortening runs all its rounds, so lines are the same on every machine."""
    monkeypatch.setattr(solving, "_SHORTENING_SECONDS", inf)


def wins(board, rules, line):
    for move in line:
        assert move is Action.DRAW or isinstance(move, CardMove)
        board = step(board, move, rules).board
    return board.is_won


def quick_deals(draw):
    return [known for known in known_deals(draw) if known.states < 100_000]


def hardest_deal():
    return deal(max(known_deals(3), key=lambda known: known.states).deck)


@pytest.mark.slow
@pytest.mark.parametrize("draw", [1, 3])
def test_verdicts_agree_with_the_known_deals(draw):
    for deck, expected, _ in quick_deals(draw):
        verdict, line = solve(deal(deck), Rules(draw), inf, shorten=False)
        assert verdict is expected is decide(deal(deck), Rules(draw), inf)
        assert bool(line) == (verdict is Verdict.WINNABLE)


@pytest.mark.slow
@pytest.mark.parametrize(("draw", "most_moves", "most_recycles"), [(1, 150, 1), (3, 130, 3)])
def test_lines_are_short_and_spare_the_stock(draw, most_moves, most_recycles):
    decks = [known.deck for known in quick_deals(draw) if known.verdict is Verdict.WINNABLE][:15]
    rules = Rules(draw)
    ends = [State.start(deck, rules).play_all(solve(deal(deck), rules, inf).line) for deck in decks]
    assert all(end.board.is_won and end.moves <= LONGEST_LINE for end in ends)
    assert median(end.moves for end in ends) <= most_moves
    assert median(end.board.recycles for end in ends) <= most_recycles


@pytest.mark.parametrize(
    "rules",
    [Rules(1), Rules(3), Rules(1, max_recycles=1), Rules(3, Scoring.VEGAS, 2)],
    ids=["draw 1", "draw 3", "one recycle", "vegas"],
)
def test_every_position_on_a_winning_line_is_winnable(rules):
    board = deal(numbered(3))
    line = solve(board, rules, inf).line
    assert line
    for move in line:
        board = step(board, move, rules).board
        verdict, rest = solve(board, rules, inf, shorten=False)
        assert verdict is Verdict.WINNABLE
        assert wins(board, rules, rest)


@pytest.mark.slow
def test_shortened_lines_keep_to_every_option():
    for seed in range(4 * len(EVERY_OPTION)):
        board, rules = endgame(seed)
        verdict, line = solve(board, rules, inf)
        assert wins(board, rules, line) == (verdict is Verdict.WINNABLE)


def test_an_overlong_line_is_shortened_even_unasked(monkeypatch):
    board, rules = deal(numbered(2)), Rules()
    plain = solve(board, rules, inf, shorten=False).line
    monkeypatch.setattr(solving, "LONGEST_LINE", len(plain) - 1)
    monkeypatch.setattr(solving, "_RESCUE_SECONDS", inf)
    assert len(solve(board, rules, inf, shorten=False).line) < len(plain)


def test_a_won_board_needs_no_moves_and_no_time():
    assert solve(WON, Rules(), 0) == Solution(Verdict.WINNABLE, ())


def test_out_of_time_is_unknown():
    assert solve(deal(numbered(1)), Rules(), 0) == Solution(Verdict.UNKNOWN, ())


def test_out_of_memory_is_unknown(monkeypatch):
    monkeypatch.setattr(tree, "_TABLE_SIZES", (1 << 10, 1 << 12))
    assert solve(hardest_deal(), Rules(3), inf) == Solution(Verdict.UNKNOWN, ())


def test_a_line_that_does_not_win_is_never_returned():
    board, rules = deal(numbered(2)), Rules()
    search = Search(*encode(board, rules))
    search.run(inf)
    with pytest.raises(AssertionError, match="does not win"):
        spell(board, rules, search.line[:-1])


def test_verdicts_load_without_numba_or_numpy():
    code = "import sys, games.solver.verdicts; assert not {'numba', 'numpy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])


@pytest.mark.slow
def test_warm_up_leaves_nothing_to_compile():
    code = """
import gc
from numba.core.dispatcher import Dispatcher
from games.solver import solve
from games.solver.coach import advice
solve.warm_up()
advice.warm_up()
ours = [f for f in gc.get_objects() if type(f).__base__ is Dispatcher and "games" in f.__module__]
# Only compiled code calls these, so they are not loaded when their callers come from the cache.
ours = [f for f in ours if f.signatures or f.__name__ not in ("list_plans", "outlook_of")]
assert ours and all(len(f.signatures) == 1 for f in ours), ours
"""
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])
