"""Keeps graded deals ready for each draw and band of ratings: at first only for new players, and
then around the ratings of those who play."""

import contextlib
import secrets
import time
from collections import Counter
from collections.abc import Collection
from datetime import datetime
from itertools import product
from typing import TypeAlias

from django.conf import settings

from games.common.background import Chore, server_is_busy, soon
from games.common.errors import UnavailableError
from games.common.solver_pool import coach_is_ready, in_background, solver_is_wanted
from games.common.stock import Orders
from games.engine import Rules, format_deck, shuffled
from games.engine.rules import DRAWS
from games.ladder.queries import ready_deals
from games.ladder.rules.bands import BANDS, band_of
from games.ladder.rules.grading import RunJob, graded
from games.ladder.rules.stakes import LadderSkill, next_stakes
from games.models import LadderDeal

FOR_NEW_PLAYERS = 2  # deals of each draw
_SECONDS_AT_A_TIME = 1

_Sort: TypeAlias = tuple[int, range]  # a draw and a band
_orders: Orders[_Sort] = Orders()


def add_deal(
    draw: int, wanted: Collection[range], seconds: float, run: RunJob
) -> LadderDeal | None:
    """Shuffles until a deal suits the ladder and has a wanted rating. None if time runs out."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        if found := graded(shuffled(secrets.token_hex(32)), Rules(draw), run, wanted):
            return LadderDeal.objects.create(
                draw=draw,
                rating=found.rating,
                difficulty=found.difficulty.value,
                deck=format_deck(found.deck),
            )
    return None


def order_deals(draw: int, skill: LadderSkill) -> None:
    """For a player who has asked for one. Their next is from the band that its result leads to."""
    stakes = next_stakes(skill)
    for band in {band_of(skill.rating + change) for change in (stakes.win, 0, stakes.loss)}:
        _orders.asked_for((draw, band))
    grader.wake(soon())


def top_up_ladder_deals() -> datetime | None:
    """A chore. It starts no search while players need the solver, or the server is busy."""
    with contextlib.suppress(UnavailableError):
        while short := _shortages():
            for draw in {draw for draw, _ in short}:
                if solver_is_wanted() or server_is_busy() or not coach_is_ready():
                    return soon()
                bands = [band for band in BANDS if short[draw, band]]
                if deal := add_deal(draw, bands, _SECONDS_AT_A_TIME, in_background):
                    _orders.found((draw, band_of(deal.rating)))
        return None
    return soon()


grader = Chore("ladder grader", top_up_ladder_deals, seconds=600, pause=1)


def _shortages() -> Counter[_Sort]:
    have = Counter(
        (draw, band_of(rating))
        for draw in DRAWS
        for rating in ready_deals(draw).values_list("rating", flat=True)
    )
    at_first = dict.fromkeys(product(DRAWS, [band_of(LadderSkill().rating)]), FOR_NEW_PLAYERS)
    full = dict.fromkeys(product(DRAWS, BANDS), settings.SPARE_DEALS)
    return _orders.shortages(have, at_first, full)
