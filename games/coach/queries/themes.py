"""The themes of a player's mistakes over their latest games."""

from collections import defaultdict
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


class _Counted(NamedTuple):
    pk: int
    ended_at: datetime
    options: tuple[int, str]  # the draw and the scoring


def habits_of(player: Player) -> Habits | None:
    """None if no game can be counted yet."""
    games = _counted_games(player)
    if not games:
        return None
    keys = [game.pk for game in games]
    mistakes = Mistake.objects.filter(analysis__in=keys, version=ANALYSIS_VERSION)
    rows = list(mistakes.values_list("theme", "analysis", "is_solved"))
    half = len(games) // 2 if len(games) >= FEWEST_TO_COMPARE else 0
    themes = [
        _totals(theme, found, games, half)
        for theme in Theme
        if (found := [(game, is_solved) for name, game, is_solved in rows if name == theme])
    ]
    themes.sort(key=lambda each: (each.theme is Theme.OTHER, -each.games))
    ends = [game.ended_at for game in games]
    return Habits(themes, len(games), half, min(ends), max(ends))


def _counted_games(player: Player) -> list[_Counted]:
    """The newest first.

    Opening a review gets a game analysed ahead of the others, and players review their worst games.
    So a game counts only once all the older ones among the latest have been analysed too.
    """
    own = ("pk", "ended_at", "draw", "scoring", "source", "copied_seq")
    analysed = ("analysis__tries", "analysis__accuracy", "analysis__version")
    latest = games_to_learn_from(player).values_list(*own, *analysed)[:LATEST_GAMES]
    counted: list[_Counted] = []
    for pk, ended_at, draw, scoring, source, copied_seq, tries, accuracy, version in latest:
        has_failed = accuracy is None and (tries or 0) >= MOST_TRIES
        is_second_try = source == Source.PRACTICE or copied_seq  # the hidden cards were known
        if has_failed or is_second_try:
            continue
        if accuracy is None or version != ANALYSIS_VERSION:
            counted.clear()
        elif ended_at:
            counted.append(_Counted(pk, ended_at, (draw, scoring)))
    return counted


def _totals(
    theme: Theme, found: Sequence[tuple[int, bool]], games: Sequence[_Counted], half: int
) -> ThemeTotals:
    had_it = {game for game, _ in found}
    later = sum(game.pk in had_it for game in games[:half])
    earlier = sum(game.pk in had_it for game in games[half : 2 * half])
    solved = sum(is_solved for _, is_solved in found)
    change = _change(games[: 2 * half], had_it)
    if change * (later - earlier) <= 0:
        change = 0  # the counts beside it would say otherwise
    return ThemeTotals(theme, len(had_it), earlier, later, change, len(found), solved)


def _change(games: Sequence[_Counted], had_it: set[int]) -> int:
    """Compares the halves within each set of options (a Cochran-Mantel-Haenszel test), so that a
    move from draw 3 to draw 1, where some mistakes cannot be made, is not taken for progress."""
    strata = defaultdict(list)
    for index, game in enumerate(games):
        strata[game.options].append((index < len(games) // 2, game.pk in had_it))
    excess = variance = 0.0
    for rows in strata.values():
        later, share = (sum(column) / len(rows) for column in zip(*rows, strict=True))
        excess += rows.count((True, True)) - len(rows) * later * share
        variance += len(rows) * later * (1 - later) * share * (1 - share)
    if not variance or excess**2 <= _CLEAR_CHANGE**2 * variance:
        return 0
    return 1 if excess > 0 else -1
