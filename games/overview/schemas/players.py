from datetime import date

from msgspec import Struct

from accounts.models import Player
from games.engine import Scoring
from games.overview.queries import Relationship, Statistics
from games.play.schemas.games import RulesView
from games.progress.queries.trophies import Earned
from games.progress.schemas import EarnedTrophyView, earned_trophy_view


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
    tier: str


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
    trophies: list[EarnedTrophyView] = []  # the latest first
    relation: str | None = None  # the caller's to them: follow or block
    head_to_head: dict[str, TallyView] | None = None  # the caller's races, dailies and rounds


def player_view(
    player: Player,
    statistics: Statistics,
    trophies: list[Earned],
    relationship: Relationship | None,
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
        rating=statistics.race_ratings[-1] if statistics.race_ratings else None,
        records=[
            RecordView(RulesView(draw, Scoring(scoring), recycles), played, won, score, ms)
            for draw, scoring, recycles, played, won, score, ms, *_ in statistics.by_options
        ],
        provisional=statistics.is_race_rating_provisional,
        ladder=[
            ClimbView(
                draw, rating.skill.rating, rating.is_provisional, rating.games, rating.tier.key
            )
            for draw, rating in statistics.ladder.items()
        ],
        trophies=[earned_trophy_view(each.trophy, each.earned_at) for each in trophies],
        relation=relationship.relation if relationship else None,
        head_to_head=relationship
        and {name: TallyView(*each) for name, each in relationship.head_to_head._asdict().items()},
    )
