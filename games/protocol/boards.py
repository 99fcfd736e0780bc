"""The daily's description, leaderboards and public statistics."""

from datetime import date, datetime
from functools import partial

from django.utils import timezone
from msgspec import Struct

from accounts.models import Player
from games.boards.base import Leaderboard
from games.engine import Scoring, Status
from games.models import Daily
from games.protocol.games import RulesView, rules_view
from games.selectors.friends import Acquaintance
from games.selectors.leaderboards import Page, Row
from games.selectors.statistics import Statistics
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


class RowView(Struct, omit_defaults=True):
    rank: int
    player: str
    bot: bool
    via_api: bool
    game: str
    won: bool
    home: int
    score: int
    ms: int
    moves: int
    streak: int | None = None
    best_streak: int | None = None
    rating: int | None = None
    provisional: bool | None = None
    idle: bool | None = None


class LeaderboardView(Struct):
    results: list[RowView]
    next: str | None
    me: RowView | None


class RecordView(Struct):
    rules: RulesView
    played: int
    won: int
    best_score: int | None
    best_ms: int | None


class ClimbView(Struct):
    draw: int
    rating: int
    provisional: bool
    games: int


class TallyView(Struct):
    won: int
    lost: int
    tied: int


class PlayerView(Struct):
    name: str
    bot: bool
    joined: date
    played: int
    won: int
    vegas_balance: int
    streak: int
    best_streak: int
    rating: int | None
    records: list[RecordView]
    provisional: bool = True  # of `rating`, which is from races
    ladder: list[ClimbView] = []
    relation: str | None = None  # the caller's to them: follow or block
    head_to_head: dict[str, TallyView] | None = None  # the caller's races, dailies and rounds


def daily_view(daily: Daily) -> DailyView:
    rules, difficulty = rules_view(daily.rules), Difficulty(daily.difficulty)
    view = DailyView(daily.day, rules, difficulty, daily.commitment, daily.secret_until)
    if timezone.now() >= daily.secret_until:
        view.seed, view.deck, view.salt = daily.seed, daily.deck, daily.salt
    return view


def leaderboard_view(page: Page, next_url: str | None) -> LeaderboardView:
    view = partial(_row_view, page.board)
    return LeaderboardView(list(map(view, page.rows)), next_url, page.mine and view(page.mine))


def player_view(
    player: Player, statistics: Statistics, known: Acquaintance | None = None
) -> PlayerView:
    return PlayerView(
        name=player.username,
        bot=player.is_bot,
        joined=player.date_joined.date(),
        played=statistics.played,
        won=statistics.won,
        vegas_balance=statistics.vegas_balance,
        streak=statistics.streak.current,
        best_streak=statistics.streak.best,
        rating=statistics.ratings[-1] if statistics.ratings else None,
        records=[
            RecordView(
                RulesView(r.draw, Scoring(r.scoring), r.max_recycles),
                r.played,
                r.won,
                r.best_score,
                r.best_ms,
            )
            for r in statistics.records
        ],
        provisional=statistics.is_provisional,
        ladder=[
            ClimbView(draw, climb.skill.rating, climb.is_provisional, climb.games)
            for draw, climb in statistics.climbs
        ],
        relation=known.relation if known else None,
        head_to_head=known
        and {name: TallyView(*each) for name, each in known.record._asdict().items()},
    )


def _row_view(board: Leaderboard, row: Row) -> RowView:
    standing, game = row.standing, row.standing.game
    return RowView(
        rank=row.rank,
        player=standing.player.username,
        bot=standing.player.is_bot,
        via_api=standing.via_api,
        game=game.public_id,
        won=game.status == Status.WON,
        home=game.home,
        score=game.score,
        ms=game.ms,
        moves=game.moves,
        **{name: getattr(standing, name) for name in board.extra_fields},
    )
