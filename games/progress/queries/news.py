"""What was new about a game, judged by the games that had ended before it; or about a puzzle."""

from accounts.models import Player
from games.common.errors import ForbiddenError
from games.engine import Status
from games.models import Game
from games.models.game import FRESH_SOURCES
from games.progress.queries.careers import career_of
from games.progress.queries.puzzles import last_practised_at, puzzle_progress_of
from games.progress.queries.trophies import dailies_of, shelf_of
from games.progress.reasons import ProgressReason
from games.progress.rules.news import (
    News,
    medal_news,
    month_news,
    record_news,
    streak_news,
    trophy_news,
    unlock_news,
)
from games.progress.rules.trophies import TROPHIES


def news_of(game: Game) -> list[News]:
    """The most notable first."""
    if not game.is_over:
        raise ForbiddenError(ProgressReason.NO_NEWS_YET)
    if game.voided:
        return []
    career, dailies = career_of(game.player, until=game), dailies_of(game.player)
    shelf = shelf_of(game.player, career, dailies)
    # A first win leads, and then the list is read backwards, since the harder ones come later.
    by_note = (TROPHIES[0], *reversed(TROPHIES[1:]))
    earned = [trophy for trophy in by_note if shelf.earned.get(trophy.key) == game.pk]
    is_counted_win = game.status == Status.WON and game.source in FRESH_SOURCES
    tally = dailies.month_days.get(game.pk)
    return [
        *(medal_news(tally) if tally else ()),
        *map(trophy_news, earned),
        *streak_news(dailies.streak_days.get(game.pk, 0)),
        *(record_news(game, career) if is_counted_win else ()),
        *(unlock_news(look) for trophy in earned for look in trophy.unlocks),
        *(month_news(tally) if tally else ()),
    ]


def practice_news_of(player: Player) -> list[News]:
    """The trophies that their latest attempt at a puzzle, or their latest lesson, earned."""
    if (since := last_practised_at(player)) is None:
        return []
    found = puzzle_progress_of(player)
    new = {key for key, (_, earned_at) in found.items() if earned_at and earned_at >= since}
    return [trophy_news(trophy) for trophy in reversed(TROPHIES) if trophy.key in new]
