"""The jobs that a solver process runs.

`seconds` is a job's search budget. A deal proved winnable gets extra time to find a short line."""

import secrets
from collections.abc import Collection
from time import monotonic

from games.engine import Deck, Move, Rules, State, deal, shuffled, step
from games.solver.blind import blind_game, blind_move, grade
from games.solver.coach.advice import advise, coach_game, wins_after
from games.solver.solve import decide, solve
from games.solver.verdicts import Difficulty, Verdict
from games.workers.findings import Assessment, WinnableDeal

__all__ = [
    "advise",
    "assess",
    "blind_game",
    "coach_game",
    "decide",
    "find_deal",
    "grade_deck",
    "wins_after",
]

# A deal that takes longer to prove is skipped: another shuffle is cheaper.
_SECONDS_PER_DEAL = 0.02
_SECONDS_FOR_A_LINE = 2


def find_deal(
    rules: Rules, wanted: Collection[Difficulty], seconds: float, shorten: bool = True
) -> WinnableDeal | None:
    """Shuffles until a deal is winnable and of a wanted difficulty. Shortening its line takes
    several times as long as that."""
    deadline = monotonic() + seconds
    while monotonic() < deadline:
        deck = shuffled(secrets.token_hex(32))
        if found := grade_deck(deck, rules, wanted, _SECONDS_PER_DEAL, shorten):
            return found
    return None


def grade_deck(
    deck: Deck, rules: Rules, wanted: Collection[Difficulty], seconds: float, shorten: bool = True
) -> WinnableDeal | None:
    difficulty = grade(deck, rules)
    if difficulty not in wanted:
        return None
    if decide(deal(deck), rules, seconds) is not Verdict.WINNABLE:
        return None
    line = solve(deal(deck), rules, seconds + _SECONDS_FOR_A_LINE, shorten=shorten).line
    return WinnableDeal(deck, difficulty, line) if line else None


def assess(
    deck: Deck,
    rules: Rules,
    log: list[Move],
    proven: tuple[int, tuple[Move, ...]] | None,
    seconds: float,
) -> Assessment:
    """Finds a game's last winnable position. `log` must not hold a move that ends the game.

    `proven` is the index of a position already known to be winnable, and its winning line.
    """
    deadline = monotonic() + seconds
    state = State.start(deck, rules).play_all(log)
    boards = [deal(deck)]
    for move in state.path:
        boards.append(step(boards[-1], move, rules).board)

    last = len(boards) - 1
    verdict, line = solve(state.board, rules, seconds / 2)
    if verdict is Verdict.WINNABLE:
        return Assessment(verdict, last, line, is_sure=True)

    # Binary search for the last winnable position: every position before it is winnable too.
    won, line = proven or (-1, ())
    lost, is_sure = last, verdict is Verdict.UNWINNABLE
    while lost - won > 1:
        middle = (won + lost) // 2
        found = solve(boards[middle], rules, (deadline - monotonic()) / 2, shorten=False)
        if found.verdict is Verdict.WINNABLE:
            won, line = middle, found.line
        else:
            lost, is_sure = middle, found.verdict is Verdict.UNWINNABLE
    if won >= 0 and (proven is None or won > proven[0]):
        line = solve(boards[won], rules, deadline - monotonic()).line or line
    if is_sure:
        return Assessment(Verdict.UNWINNABLE, won if won >= 0 else None, line, is_sure)
    guess = blind_move(state) if verdict is Verdict.UNKNOWN else None
    return Assessment(verdict, won if won >= 0 else None, line, is_sure, guess)
