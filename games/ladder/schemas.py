from msgspec import Struct

from games.engine import Status
from games.ladder.queries import LadderSummary
from games.ladder.rules.tiers import TIERS
from games.play.schemas.replays import StakeView
from games.play.schemas.requests import Draw
from games.rankings.schemas import RatingsQuery


class StepView(Struct):
    game: str
    won: bool
    change: int
    rating: int


class TierView(Struct):
    key: str
    name: str
    lowest: int


class LadderView(Struct):
    draw: int
    rating: int
    provisional: bool
    games: int
    games_to_go: int  # until the rating is no longer provisional
    game: str | None  # the open one
    stake: StakeView  # of that game, or else of the next
    recent: list[StepView]  # the latest first
    tier: str
    next_tier: str | None
    to_next_tier: int | None  # points
    tiers: list[TierView]  # the lowest first


def ladder_view(summary: LadderSummary, draw: int) -> LadderView:
    rating, game, stakes, recent = summary
    return LadderView(
        draw=draw,
        rating=rating.skill.rating,
        provisional=rating.is_provisional,
        games=rating.games,
        games_to_go=rating.games_to_go,
        game=game.public_id if game else None,
        stake=StakeView(stakes.deal_rating, stakes.win, stakes.loss),
        recent=[
            StepView(each.public_id, each.status == Status.WON, change, after)
            for each, change, after in recent
        ],
        tier=rating.tier.key,
        next_tier=rating.next_tier and rating.next_tier.key,
        to_next_tier=rating.to_next_tier,
        tiers=[TierView(key, str(name), lowest) for key, name, lowest in TIERS],
    )


class LadderQuery(RatingsQuery):
    draw: Draw = 1
