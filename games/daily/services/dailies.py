"""Creates each day's deal, and starts games on it."""

import hmac
import itertools
from datetime import date, timedelta
from operator import attrgetter

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from accounts.prepared import select
from accounts.services import lock_player
from games.common.solver_pool import pool
from games.common.waiting import SingleFlight
from games.daily.queries import stored_daily
from games.engine import Rules, format_deck, shuffled
from games.engine.rules import DRAWS
from games.models import Daily, Game, Kind, Source
from games.models.daily import today
from games.models.game import new_salt
from games.models.solved import write_line
from games.play.services.deals import Deal, start_game
from games.play.services.endings import end_overdue
from games.solver.verdicts import Difficulty

# A player who sees no hidden card sometimes wins these, so a person has a fair chance.
_FAIR = (Difficulty.EASY, Difficulty.MEDIUM)
_SECONDS_TO_PROVE = 2

_making: SingleFlight[Daily] = SingleFlight(most_waiting=48)


def daily_for(day: date, draw: int) -> Daily:
    """If it is missing, the first caller makes it and the others wait for that."""
    return stored_daily(day, draw) or _making.run((day, draw), lambda: _make(day, draw))


def _make(day: date, draw: int) -> Daily:
    for attempt in itertools.count():
        text = f"{day} {draw} {attempt}"
        seed = hmac.new(settings.DAILY_SECRET.encode(), text.encode(), "sha256").hexdigest()
        if found := pool.run("grade_deck", shuffled(seed), Rules(draw), _FAIR, _SECONDS_TO_PROVE):
            break
    fields = {
        "seed": seed,
        "salt": new_salt(),
        "deck": format_deck(found.deck),
        "difficulty": found.difficulty.value,
        "line": write_line(found.line),
    }
    # If another process got there first, the unique day makes this return its deal.
    return Daily.objects.get_or_create(day=day, draw=draw, defaults=fields)[0]


def prepare_dailies() -> None:
    """Makes dailies early, so that a day's first players need not wait. Nothing depends on it."""
    pool.wait_until_ready()
    for days_ahead, draw in itertools.product((0, 1), DRAWS):
        daily_for(today() + timedelta(days=days_ahead), draw)


def start_daily(player: Player, daily: Daily) -> tuple[Game, bool]:
    """The player's open attempt, or else a new game; and whether it is new."""
    if any(game.is_overdue(timezone.now()) for game in _games_on(daily, player)):
        end_overdue(player.games.filter(daily=daily))
    with transaction.atomic():
        lock_player(player)  # one start at a time
        earlier = _games_on(daily, player)
        under_way = [game for game in earlier if game.deadline and not game.is_over]
        # Merging a guest can leave two open attempts. The ranked one comes first.
        if attempt := max(under_way, key=attrgetter("ranked"), default=None):
            return attempt, False

        game = Game(player=player, kind=Kind.DAILY, daily=daily, salt=daily.salt)
        game.time_zone = timezone.get_current_timezone_name()  # for the streak
        is_first_attempt = game.created_at.date() == daily.day and not earlier
        source = Source.DAILY if is_first_attempt else Source.PRACTICE
        deal = Deal(source, daily.cards, None, daily.difficulty, daily.line)
        return start_game(game, daily.rules, deal), True


def _games_on(daily: Daily, player: Player) -> list[Game]:
    return select(Game, "player_id = %s AND daily_id = %s", player.pk, daily.pk)
