"""A player's place on the ladder."""

from msgspec import Struct

from games.engine import Status
from games.ladder.queries import LadderSummary
from games.play.schemas.replays import StakeView
from games.play.schemas.requests import Draw
from games.rankings.schemas import RatingsQuery


class StepView(Struct):
    game: str
    won: bool
    change: int
    rating: int


class LadderView(Struct):
    draw: int
    rating: int
    provisional: bool
    games: int
    games_to_go: int  # until the rating is no longer provisional
    game: str | None  # the open one
    stake: StakeView  # of that game, or else what is likely for the next
    recent: list[StepView]  # the latest first


def ladder_view(outlook: LadderSummary, draw: int) -> LadderView:
    climb, game, stakes, steps = outlook
    return LadderView(
        draw=draw,
        rating=climb.skill.rating,
        provisional=climb.is_provisional,
        games=climb.games,
        games_to_go=climb.games_to_go,
        game=game.public_id if game else None,
        stake=StakeView(stakes.deal_rating, stakes.win, stakes.loss),
        recent=[
            StepView(each.public_id, each.status == Status.WON, change, rating)
            for each, change, rating in steps
        ],
    )


class LadderQuery(RatingsQuery):
    draw: Draw = 1
