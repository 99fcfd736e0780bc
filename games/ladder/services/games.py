"""Starts ladder games."""

from django.db import transaction

from accounts.models import Player
from accounts.services import lock_player
from games.common.errors import UnavailableError
from games.common.rates import Rate
from games.common.reasons import Reason
from games.common.solver_pool import coach_is_ready, pool
from games.engine import Rules
from games.ladder.queries import (
    LadderSummary,
    deals_nearest,
    ladder_games,
    ladder_rating_of,
    ladder_summary_of,
    open_game_of,
)
from games.ladder.reasons import LadderReason
from games.ladder.rules.grading import RATINGS, suited_to
from games.ladder.rules.stakes import stakes_of
from games.ladder.services.deals import add_deal, order_deals
from games.models import Game, Kind, Source, Stake
from games.play.queries.states import undamaged
from games.play.services.deals import Deal, start_game
from games.play.services.endings import end_overdue
from games.play.services.ledger import end_damaged_game

_SECONDS_TO_SEARCH = 4  # for a deal that suits the player, and then as long for any
_MOST_JOBS_AHEAD = 2  # with this many at the solver, a ready deal of any rating is used instead

_new_games = Rate("ladder", 120, seconds=3600, refusal=Reason.MANY_GAMES)


def current_summary(player: Player | None, draw: int) -> LadderSummary:
    """First ends any game that has run out of time, so that it is counted."""
    if player:
        end_overdue(ladder_games(player.pk, draw))
    return ladder_summary_of(player.pk if player else None, draw)


def start_ladder_game(player: Player, draw: int) -> tuple[Game, bool]:
    """The player's open game, or else a new one; and whether it is new."""
    end_overdue(ladder_games(player.pk, draw))
    if game := open_game_of(player.pk, draw):
        if undamaged([game]):
            return game, False
        end_damaged_game(game.pk)
    _new_games.spend(player.pk)
    rating = ladder_rating_of(player.pk, draw).skill.rating
    order_deals(draw, rating)
    suited = suited_to(rating)
    for ratings in (suited, RATINGS):
        started = _start(player, draw, ratings)
        may_search = ratings is RATINGS or pool.callers < _MOST_JOBS_AHEAD
        if not started and may_search and _search(draw, ratings):
            started = _start(player, draw, ratings)
        if started:
            return started
    raise UnavailableError(LadderReason.NO_LADDER_DEAL)


def _search(draw: int, ratings: range) -> bool:
    try:
        return coach_is_ready() and bool(add_deal(draw, [ratings], _SECONDS_TO_SEARCH, pool.run))
    except UnavailableError:
        return False


@transaction.atomic
def _start(player: Player, draw: int, ratings: range) -> tuple[Game, bool] | None:
    """Uses the ready deal in `ratings` that is nearest to the player's. None if there is none."""
    lock_player(player)  # one start at a time
    if game := open_game_of(player.pk, draw):
        return game, False
    skill = ladder_rating_of(player.pk, draw).skill
    ready = deals_nearest(skill.rating, draw, ratings).select_for_update(skip_locked=True).first()
    if ready is None:
        return None
    ready.delete()
    deal = Deal(Source.LADDER, tuple(ready.deck.split()), None, ready.difficulty)
    game = start_game(Game(player=player, kind=Kind.LADDER), Rules(draw), deal)
    Stake.objects.create(game=game, **stakes_of(skill, ready.rating)._asdict())
    return game, True
