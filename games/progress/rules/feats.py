"""The trophies that one game earns by itself. Each test is of a win on dealt cards."""

from collections.abc import Callable

from games.engine import Scoring
from games.models import Source
from games.progress.rules.results import Result
from games.solver.verdicts import Difficulty

_MINUTE = 60_000


def _is_clean(win: Result) -> bool:
    return win.is_unaided and win.has_no_undo


def _is_hard(win: Result) -> bool:
    return win.is_unaided and win.difficulty == Difficulty.HARD


def _is_within(win: Result, minutes: int) -> bool:
    """Only the server's clock is believed."""
    return win.ms < minutes * _MINUTE and win.is_unaided and win.is_in_statistics


FEATS: dict[str, Callable[[Result], bool]] = {
    "clean_win": _is_clean,
    "draw_three": lambda win: win.draw == 3,
    "random_win": lambda win: win.source == Source.RANDOM,
    "long_game": lambda win: win.ms >= 15 * _MINUTE,
    "quick_win": lambda win: _is_within(win, 4),
    "lightning_win": lambda win: _is_within(win, 2),
    "few_moves": lambda win: win.moves <= 110 and win.is_unaided,
    "one_pass": lambda win: win.is_unaided and win.is_one_pass,
    "hard_deal": _is_hard,
    "masterpiece": lambda win: win.draw == 3 and _is_hard(win) and _is_clean(win),
    "vegas_win": lambda win: win.scoring == Scoring.VEGAS and not win.has_extra_passes,
}
