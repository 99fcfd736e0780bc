"""The jobs that a solver process runs.

`seconds` is a job's search budget. A deal proved winnable gets extra time to find a short line."""

import secrets
import threading
from collections.abc import Callable, Collection
from statistics import fmean
from time import monotonic
from typing import Any, TypeVar, cast

from games.common.workers.findings import Assessment, WinnableDeal
from games.engine import Deck, Move, Rules, Sight, State, deal, shuffled, step
from games.solver.blind import blind_game, blind_move, grade, win_share
from games.solver.coach.advice import advise, best_line, chance_after, coach_game, quick_wins
from games.solver.coach.findings import Line
from games.solver.coach.judging.analysis import Findings, analyse
from games.solver.judgement import CARELESS
from games.solver.solve import decide, solve
from games.solver.verdicts import Difficulty, Verdict

# These imports are jobs too.
__all__ = ["advise", "best_line", "blind_game", "chance_after", "coach_game"]

# A deal that takes longer to prove is skipped: another shuffle is cheaper.
_SECONDS_PER_DEAL = 0.02
_SECONDS_FOR_A_LINE = 2
_SECONDS_OF_ANALYSIS = 0.5  # each slice must first replay the log

T = TypeVar("T")

coach_compiled = threading.Event()


def coach_is_ready() -> bool:
    """Until it is, a job for the coach would hold up every other."""
    return coach_compiled.is_set()


def blind_shares(deck: Deck, rules: Rules, seed: int) -> tuple[float, float, Difficulty] | None:
    """How often the careless and the blind player win a deal, if it is soon proved winnable."""
    if decide(deal(deck), rules, _SECONDS_PER_DEAL) is not Verdict.WINNABLE:
        return None
    careless = win_share(deck, rules, noise=CARELESS, first_seed=seed)
    return careless, win_share(deck, rules, first_seed=seed), grade(deck, rules)


def coach_share(decks: list[Deck], rules: Rules, noise: float, seed: int) -> float:
    """The share of the decks that the quick coach wins, each with a seed of its own."""
    return fmean(
        quick_wins(deck, rules, noise, range(own, own + 1)) for own, deck in enumerate(decks, seed)
    )


class _SliceOverError(Exception):
    pass


class _SlicedJudge:
    """Repeats its earlier answers in order, and then works out new ones for one slice of time."""

    def __init__(self, answers: list[Any]) -> None:
        self.answers, self._asked, self._deadline = answers, 0, 0.0

    def best_line(self, sight: Sight) -> Line:
        return self._answer(lambda: best_line(sight))

    def chance_after(self, sight: Sight, move: Move) -> float:
        return self._answer(lambda: chance_after(sight, move))

    def _answer(self, work: Callable[[], T]) -> T:
        if self._asked == len(self.answers):
            self._deadline = self._deadline or monotonic() + _SECONDS_OF_ANALYSIS
            if monotonic() > self._deadline:
                raise _SliceOverError
            self.answers.append(work())
        self._asked += 1
        return cast(T, self.answers[self._asked - 1])


def analyse_on(
    start: State, log: list[Move], is_unwinnable: bool, copied: int, answers: list[Any]
) -> Findings | list[Any]:
    """A slice of a long game's analysis. Until it is done, returns the `answers` for the next."""
    try:
        return analyse(start, log, _SlicedJudge(answers), is_unwinnable, copied)
    except _SliceOverError:
        return answers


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
