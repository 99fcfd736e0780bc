"""The themes of a player's mistakes over their latest games."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from accounts.models import Player
from games.coach.queries.games import LATEST_GAMES, games_to_learn_from
from games.models import Mistake
from games.models.analysis import ANALYSIS_VERSION, MOST_TRIES
from games.models.game import Source
from games.solver.coach.judging.themes import Theme

FEWEST_TO_COMPARE = 20  # games, in two halves
_CLEAR_CHANGE = 2  # standard errors


class ThemeTotals(NamedTuple):
    theme: Theme
    games: int  # that had it
    earlier: int  # such games in the earlier half
    later: int
    change: int  # -1 if it is clearly rarer in the later half, 1 if clearly commoner, else 0
    mistakes: int
    solved: int


class Habits(NamedTuple):
    themes: list[ThemeTotals]  # the commonest first
    games: int
    half: int  # the games in each of the halves, or 0 if there are too few to compare
    first: datetime
    last: datetime
    fewest_to_compare: int = FEWEST_TO_COMPARE


def habits_of(player: Player) -> Habits | None:
    """None if no game can be counted yet."""
    ended = _counted_games(player)
    if not ended:
        return None
    mistakes = Mistake.objects.filter(analysis__in=list(ended), version=ANALYSIS_VERSION)
    rows = list(mistakes.values_list("theme", "analysis", "is_solved"))
    half = len(ended) // 2 if len(ended) >= FEWEST_TO_COMPARE else 0
    themes = [
        _totals(theme, found, list(ended), half)
        for theme in Theme
        if (found := [(game, is_solved) for name, game, is_solved in rows if name == theme])
    ]
    themes.sort(key=lambda each: (each.theme is Theme.OTHER, -each.games))
    return Habits(themes, len(ended), half, min(ended.values()), max(ended.values()))


def _counted_games(player: Player) -> dict[int, datetime]:
    """When each ended, by its key, the newest first.

    Opening a review gets a game analysed ahead of the others, and players review their worst games.
    So a game counts only once all the older ones among the latest have been analysed too.
    """
    fields = ("pk", "ended_at", "source", "copied_seq", "analysis__tries", "analysis__accuracy")
    latest = games_to_learn_from(player).values_list(*fields, "analysis__version")
    counted: dict[int, datetime] = {}
    for pk, ended_at, source, copied_seq, tries, accuracy, version in latest[:LATEST_GAMES]:
        has_failed = accuracy is None and (tries or 0) >= MOST_TRIES
        is_second_try = source == Source.PRACTICE or copied_seq  # the hidden cards were known
        if has_failed or is_second_try:
            continue
        if accuracy is None or version != ANALYSIS_VERSION:
            counted.clear()
        elif ended_at:
            counted[pk] = ended_at
    return counted


def _totals(
    theme: Theme, found: Sequence[tuple[int, bool]], games: Sequence[int], half: int
) -> ThemeTotals:
    had_it = {game for game, _ in found}
    later = len(had_it.intersection(games[:half]))
    earlier = len(had_it.intersection(games[half : 2 * half]))
    solved = sum(is_solved for _, is_solved in found)
    change = _change(earlier, later, half) if half else 0
    return ThemeTotals(theme, len(had_it), earlier, later, change, len(found), solved)


def _change(earlier: int, later: int, half: int) -> int:
    """A z-test of two proportions, each of `half` games."""
    both = earlier + later
    variance = both * (1 - both / (2 * half))
    if (later - earlier) ** 2 <= _CLEAR_CHANGE**2 * variance:
        return 0
    return 1 if later > earlier else -1
