from datetime import date

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games.errors import NotFoundError
from games.models import Game
from games.models.daily import FIRST_DAY
from games.reasons import Reason


def day_named(name: str) -> date:
    """Reads "today" or "YYYY-MM-DD", for a day that has a daily."""
    today = timezone.localdate()
    try:
        day = today if name == "today" else date.fromisoformat(name)
    except ValueError:
        raise NotFoundError(Reason.BAD_DAY) from None
    if not FIRST_DAY <= day <= today:
        raise NotFoundError(Reason.NO_DAILY, first=FIRST_DAY, today=today)
    return day


def daily_games(player: Player, draw: int) -> QuerySet[Game]:
    return player.games.filter(daily__draw=draw).order_by("pk")
