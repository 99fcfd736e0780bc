"""Starts ladder games."""

import time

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
    deals_in,
    ladder_games,
    ladder_rating_of,
    ladder_summary_of,
    open_game_of,
)
from games.ladder.reasons import LadderReason
from games.ladder.rules.bands import band_of
from games.ladder.rules.stakes import next_stakes
from games.ladder.services.deals import add_deal, order_deals
from games.models import Game, Kind, Source, Stake
from games.play.queries.states import undamaged
from games.play.services.deals import Deal, start_game
from games.play.services.endings import end_overdue
from games.play.services.ledger import end_damaged_game

_SECONDS_TO_SEARCH = 8
_MOST_JOBS_AHEAD = 4  # with this many at the solver, a search would only hold up hints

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
    skill = ladder_rating_of(player.pk, draw).skill
    order_deals(draw, skill)
    deadline = time.monotonic() + _SECONDS_TO_SEARCH
    # A deal of another band will not do: the player has been told what is at stake.
    while not (started := _start(player, draw)):
        if not _search(draw, band_of(skill.rating), deadline - time.monotonic()):
            raise UnavailableError(LadderReason.NO_LADDER_DEAL)
    return started


def _search(draw: int, band: range, seconds: float) -> bool:
    if pool.callers >= _MOST_JOBS_AHEAD:
        return False
    try:
        return coach_is_ready() and bool(add_deal(draw, [band], seconds, pool.run))
    except UnavailableError:
        return False


@transaction.atomic
def _start(player: Player, draw: int) -> tuple[Game, bool] | None:
    """None if no deal of the player's band is ready."""
    lock_player(player)  # one start at a time
    if game := open_game_of(player.pk, draw):
        return game, False
    skill = ladder_rating_of(player.pk, draw).skill
    ready = deals_in(band_of(skill.rating), draw).select_for_update(skip_locked=True).first()
    if ready is None:
        return None
    ready.delete()
    deal = Deal(Source.LADDER, tuple(ready.deck.split()), None, ready.difficulty)
    game = start_game(Game(player=player, kind=Kind.LADDER), Rules(draw), deal)
    Stake.objects.create(game=game, **next_stakes(skill)._asdict())
    return game, True
