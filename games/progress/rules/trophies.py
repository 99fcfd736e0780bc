"""The list of trophies. Each is earned when its measure first reaches its goal.

A key is public, in the API and in static/img/trophies.svg, so it never changes.
"""

from __future__ import annotations

from enum import StrEnum, auto
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.progress.rules.looks import Look

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Measure(StrEnum):
    """A count that a game, a puzzle or a lesson can raise."""

    WINS = auto()
    RUN = auto()
    CARDS_HOME = auto()
    STREAK = auto()
    MEDALS = auto()
    PUZZLES = auto()
    RETRIES = auto()
    PUZZLE_STREAK = auto()
    DAILY_PUZZLES = auto()
    LESSONS = auto()


class Trophy(NamedTuple):
    key: str
    name: StrOrPromise
    description: StrOrPromise
    measure: Measure | None = None  # None for a feat, which one game achieves
    goal: int = 1
    unlocks: tuple[Look, ...] = ()


# In the order of their page, where the easier ones of each sort come first.
TROPHIES = (
    Trophy(
        "first_win", pgettext_lazy("trophy", "First win"), _("Win a game."), unlocks=(Look.WAVES,)
    ),
    Trophy("clean_win", pgettext_lazy("trophy", "Sure-footed"), _("Win with no undo and no hint.")),
    Trophy("draw_three", pgettext_lazy("trophy", "Three at a time"), _("Win a game of draw 3.")),
    Trophy("random_win", pgettext_lazy("trophy", "Luck of the draw"), _("Win a random deal.")),
    Trophy(
        "comeback",
        pgettext_lazy("trophy", "Second wind"),
        _("Lose a deal after 20 moves or more, then try it again and win."),
    ),
    Trophy(
        "long_game",
        pgettext_lazy("trophy", "Slow and steady"),
        _("Win a game that took 15 minutes or more."),
    ),
    Trophy(
        "quick_win",
        pgettext_lazy("trophy", "Tea break"),
        _("Win in under 4 minutes, with no hint."),
    ),
    Trophy(
        "lightning_win",
        pgettext_lazy("trophy", "Lightning"),
        _("Win in under 2 minutes, with no hint."),
    ),
    Trophy(
        "few_moves",
        pgettext_lazy("trophy", "Light touch"),
        _("Win in 110 moves or fewer, with no hint."),
    ),
    Trophy(
        "one_pass",
        pgettext_lazy("trophy", "Once through"),
        _("Win in one pass through the stock, with no hint."),
    ),
    Trophy(
        "hard_deal",
        pgettext_lazy("trophy", "Tough nut"),
        _("Win a hard deal, with no hint."),
        unlocks=(Look.OAK,),
    ),
    Trophy(
        "masterpiece",
        pgettext_lazy("trophy", "Masterpiece"),
        _("Win a hard deal in draw 3, with no undo and no hint."),
    ),
    Trophy(
        "vegas_profit",
        pgettext_lazy("trophy", "In the black"),
        _("End a Vegas game with a profit."),
    ),
    Trophy(
        "vegas_win",
        pgettext_lazy("trophy", "Breaking the bank"),
        _("Win a Vegas game, with no extra passes through the stock."),
        unlocks=(Look.VELVET,),
    ),
    Trophy(
        "race_win",
        pgettext_lazy("trophy", "First past the post"),
        _("Win a race by bringing every card home."),
    ),
    Trophy(
        "wins_10",
        pgettext_lazy("trophy", "Getting the knack"),
        _("Win 10 games."),
        Measure.WINS,
        10,
        unlocks=(Look.FOREST,),
    ),
    Trophy(
        "wins_100",
        pgettext_lazy("trophy", "Old hand"),
        _("Win 100 games."),
        Measure.WINS,
        100,
        unlocks=(Look.MOSAIC,),
    ),
    Trophy(
        "wins_1001",
        pgettext_lazy("trophy", "A thousand and one nights"),
        _("Win 1,001 games."),
        Measure.WINS,
        1001,
    ),
    Trophy(
        "run_3",
        pgettext_lazy("trophy", "Hat trick"),
        _("Win 3 games in a row."),
        Measure.RUN,
        3,
        unlocks=(Look.OCEAN,),
    ),
    Trophy(
        "run_10", pgettext_lazy("trophy", "On a roll"), _("Win 10 games in a row."), Measure.RUN, 10
    ),
    Trophy(
        "cards_1000",
        pgettext_lazy("trophy", "Homecoming"),
        _("Bring 1,000 cards to the foundations, win or lose."),
        Measure.CARDS_HOME,
        1000,
    ),
    Trophy(
        "cards_25000",
        pgettext_lazy("trophy", "House of cards"),
        _("Bring 25,000 cards to the foundations, win or lose."),
        Measure.CARDS_HOME,
        25_000,
    ),
    Trophy(
        "anniversary",
        pgettext_lazy("trophy", "Old friends"),
        _("Win a game a year or more after your first win."),
    ),
    Trophy(
        "first_daily",
        pgettext_lazy("trophy", "A good start to the day"),
        _("Win a daily."),
        unlocks=(Look.SUNRISE,),
    ),
    Trophy(
        "streak_3",
        pgettext_lazy("trophy", "Three mornings"),
        _("Reach a daily streak of 3 days."),
        Measure.STREAK,
        3,
    ),
    Trophy(
        "streak_7",
        pgettext_lazy("trophy", "A full week"),
        _("Reach a daily streak of 7 days."),
        Measure.STREAK,
        7,
        unlocks=(Look.STARS,),
    ),
    Trophy(
        "streak_30",
        pgettext_lazy("trophy", "Full moon"),
        _("Reach a daily streak of 30 days."),
        Measure.STREAK,
        30,
    ),
    Trophy(
        "streak_365",
        pgettext_lazy("trophy", "Around the sun"),
        _("Reach a daily streak of 365 days."),
        Measure.STREAK,
        365,
    ),
    Trophy(
        "first_medal",
        pgettext_lazy("trophy", "Something to pin on"),
        _("Earn a medal for a month of dailies."),
        Measure.MEDALS,
        1,
        unlocks=(Look.TWILIGHT,),
    ),
    Trophy(
        "gold_medal",
        pgettext_lazy("trophy", "Golden month"),
        _("Earn a gold medal for a month of dailies."),
        unlocks=(Look.GILDED,),
    ),
    Trophy(
        "perfect_month",
        pgettext_lazy("trophy", "Not a day missed"),
        _("Win the daily of every day in a month."),
    ),
    Trophy(
        "medals_12",
        pgettext_lazy("trophy", "Four seasons"),
        _("Earn a medal in 12 different months."),
        Measure.MEDALS,
        12,
    ),
    Trophy(
        "first_puzzle",
        pgettext_lazy("trophy", "Aha!"),
        _("Solve a puzzle at the first attempt."),
        Measure.PUZZLES,
        1,
    ),
    Trophy(
        "puzzles_50",
        pgettext_lazy("trophy", "Sharp eye"),
        _("Solve 50 puzzles at the first attempt."),
        Measure.PUZZLES,
        50,
    ),
    Trophy(
        "puzzles_500",
        pgettext_lazy("trophy", "Far-sighted"),
        _("Solve 500 puzzles at the first attempt."),
        Measure.PUZZLES,
        500,
    ),
    Trophy(
        "puzzle_retry",
        pgettext_lazy("trophy", "Unfinished business"),
        _("Solve a puzzle that you missed, when it comes back."),
        Measure.RETRIES,
        1,
    ),
    Trophy(
        "puzzle_streak_10",
        pgettext_lazy("trophy", "Step by step"),
        _("Reach a puzzle streak of 10."),
        Measure.PUZZLE_STREAK,
        10,
    ),
    Trophy(
        "daily_puzzles_7",
        pgettext_lazy("trophy", "Morning exercise"),
        _("Solve the daily puzzle on 7 days."),
        Measure.DAILY_PUZZLES,
        7,
    ),
    Trophy(
        "first_lesson",
        pgettext_lazy("trophy", "First steps"),
        _("Finish a lesson."),
        Measure.LESSONS,
        1,
    ),
    Trophy(
        "lessons_12",
        pgettext_lazy("trophy", "Top of the class"),
        _("Finish 12 lessons."),
        Measure.LESSONS,
        12,
    ),
)
