from datetime import date, datetime

from django.utils import timezone
from msgspec import Struct

from games.models import Daily
from games.play.schemas.games import RulesView, rules_view
from games.solver.verdicts import Difficulty

_Date = date  # from Python 3.14, `date: date` would give a field itself as its type


class DailyView(Struct, omit_defaults=True):
    date: _Date
    rules: RulesView
    difficulty: Difficulty
    commitment: str
    public_at: datetime
    seed: str | None = None
    deck: str | None = None
    salt: str | None = None


def daily_view(daily: Daily) -> DailyView:
    rules, difficulty = rules_view(daily.rules), Difficulty(daily.difficulty)
    view = DailyView(daily.day, rules, difficulty, daily.commitment, daily.secret_until)
    if timezone.now() >= daily.secret_until:
        view.seed, view.deck, view.salt = daily.seed, daily.deck, daily.salt
    return view
