"""Fills an SQLite database with made-up results, for timing reads.

Each account has one game, with no log, which is its row on all four boards. Only the boards that
leave out programs are filled, since pages show those.
"""

from datetime import timedelta

from django.db import connection, transaction
from django.db.models import Max, Model
from django.utils import timezone

from accounts.models import Player
from games.daily.board import STREAKS, DailyBoard
from games.daily.services.dailies import daily_for
from games.engine import format_deck, numbered
from games.models import Game
from games.models.rankings import MERIT_LEVELS, SCORE_LEVEL
from games.races.board import RATINGS
from games.solo.board import ScoresBoard
from klondike_site.copying import triggers_off

LONG_HISTORY = 10_000

_MERIT = "(home * (1 << 23) + score) * (1 << 32) - ms"
_DAYS, _RATING = "(1 + ms % 39)", "(700 + ms / 1000)"
_RESULT = {
    "public_id": "lower(hex(randomblob(10)))",
    "status": "iif(n % 5 < 2, 'won', 'lost')",
    "home": "iif(n % 5 < 2, 52, 1 + abs(random() % 30))",
    "score": "5 * (abs(random() % 169) - 20)",
    "ms": "60000 + abs(random() % 840000)",
}


@transaction.atomic
def fill(size: int) -> None:
    """Adds accounts until there are `size`. The first, p0, has a long history and is last."""
    _run("PRAGMA cache_size = -500000")
    entered = Game.objects.aggregate(last=Max("pk"))["last"] or 0
    first = Game.objects.filter(player__username="p0").first() or _first_players_daily()
    held = Game.objects.filter(daily=first.daily).count()
    last = Player.objects.latest("pk").pk
    clone(first.player, size - held, id=f"{last} + n", username=f"'p' || ({held - 1} + n)")
    clone(first, size - held, player_id=f"{last} + n", **_RESULT)
    with triggers_off("default"):
        _enter_games_after(entered)
    _recount()


def _first_players_daily() -> Game:
    attempt = Game.objects.create(
        player=Player.objects.create_user("p0"),
        kind="daily",
        source="daily",
        daily=daily_for(timezone.localdate(), 1),
        deck=format_deck(numbered(1)),
        draw=1,
        scoring="standard",
        rules_version=1,
        ranked=True,
        status="lost",
        score=0,
        moves=120,
        ended_at=timezone.now(),
    )
    clone(attempt, LONG_HISTORY, kind="'solo'", source="'random'", daily_id="NULL", **_RESULT)
    return attempt


def clone(row: Model, count: int, **changed: str) -> None:
    """Copies a row. The changed columns are SQL, in which `n` counts the copies from 1."""
    names = [field.attname for field in row._meta.concrete_fields if not field.primary_key]
    columns, table = {name: name for name in names} | changed, row._meta.db_table
    _run(f"""
        WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {count})
        INSERT INTO {table} ({", ".join(columns)})
        SELECT {", ".join(columns.values())} FROM {table} CROSS JOIN copies
        WHERE id = {row.pk} AND n <= {count}
    """)


def _enter_games_after(game_id: int) -> None:
    today = timezone.localdate()
    lapses_at = f"'{today + timedelta(days=2)} 00:00:00'"
    rated = f"{_RATING}, FALSE, '{today + timedelta(days=30)} 00:00:00'"
    unrated = "NULL, NULL, NULL"
    for board, merit, rating, days, lapse in [
        (DailyBoard.of(today, 1), _MERIT, unrated, "0", "NULL"),
        (ScoresBoard.of(1, "standard", "all", today), _MERIT, unrated, "0", "NULL"),
        (STREAKS, f"{_DAYS} * ((1 << 20) + 1)", unrated, _DAYS, lapses_at),
        (RATINGS, _RATING, rated, "0", "NULL"),
        (RATINGS.settled, _RATING, rated, "0", "NULL"),
    ]:
        _run(f"""
            INSERT INTO games_standing (
                board, player_id, game_id, merit, score, via_api,
                rating, provisional, idle_at, streak, best_streak, lapses_at
            )
            SELECT '{board.including_programs(False).key}', player_id, id, {merit}, score, FALSE,
                {rating}, {days}, {days}, {lapse}
            FROM games_game WHERE id > {game_id} AND kind = 'daily'
        """)


def _recount() -> None:
    """Far quicker than the triggers, which count a row at a time."""
    _run("DELETE FROM games_tally")
    keys = {level: f"merit >> {level}" for level in MERIT_LEVELS} | {SCORE_LEVEL: "score"}
    for level, key in keys.items():
        _run(f"""
            INSERT INTO games_tally (board, level, key, count)
            SELECT board, {level}, {key}, count(*) FROM games_standing GROUP BY 1, 3
        """)


def _run(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)
