"""Winnable deals. Spares for each draw, scoring and difficulty wait in the database, each to be
dealt once, and a chore tops them up as they are asked for."""

import contextlib
import itertools
import random
import time
from collections import Counter
from datetime import datetime
from typing import TypeAlias

from django.conf import settings
from django.db import transaction
from django.db.models import Count

from games.common.background import Chore, server_is_busy, soon
from games.common.errors import UnavailableError
from games.common.solver_pool import pool, solver_is_wanted
from games.common.stock import Orders
from games.common.workers.findings import WinnableDeal
from games.engine import Rules, Scoring, default_max_recycles, format_deck
from games.engine.rules import DRAWS, RULES_VERSION
from games.models import Source, SpareDeal
from games.models.solved import write_line
from games.play.reasons import GameReason
from games.play.services.deals import Deal, random_deal
from games.solver.verdicts import Difficulty

SPARES_OF_EACH_SORT = settings.SPARE_DEALS
SPARES_FOR_A_BURST = 25 * settings.SPARE_DEALS  # of each popular sort
_STORED_AT_ONCE = 8
_MOST_JOBS_AHEAD = 2  # in the solver's queue, past which `or_random` does not wait
_SECONDS_ON_DEMAND = 5
_SECONDS_IN_BACKGROUND = 0.03  # a hint may have to wait this long, and for the line to be shortened
USUAL_RULES = [
    Rules(draw, scoring, default_max_recycles(draw, scoring))
    for scoring in Scoring
    for draw in DRAWS
]

_Sort: TypeAlias = tuple[int, Scoring, Difficulty]  # the first is the draw

# What the home table and quick matches take. A new site stocks no others until they are asked for.
_POPULAR: list[_Sort] = [(draw, Scoring.STANDARD, Difficulty.EASY) for draw in DRAWS]
_orders: Orders[_Sort] = Orders()


def winnable_deal(rules: Rules, difficulty: Difficulty | None, needs_line: bool = True) -> Deal:
    """A spare, or else a search, which is several times faster without `needs_line`."""
    if spare := _take_spare(rules, difficulty):
        return spare
    wanted = [difficulty] if difficulty else list(Difficulty)
    job = ("find_deal", rules, wanted, _SECONDS_ON_DEMAND, needs_line)
    found: WinnableDeal | None = pool.run(*job)
    if found is None:
        raise UnavailableError(GameReason.NO_DEAL_IN_TIME)
    line = write_line(found.line) if needs_line else ""
    return Deal(Source.WINNABLE, found.deck, None, found.difficulty, line)


def winnable_or_random_deal(rules: Rules, difficulty: Difficulty | None) -> Deal:
    """For a player who should not be kept waiting while the solver warms up or is busy."""
    if not pool.is_ready or pool.callers >= _MOST_JOBS_AHEAD:
        return _take_spare(rules, difficulty) or random_deal()
    try:
        return winnable_deal(rules, difficulty)
    except UnavailableError:
        return random_deal()


def take_spares(rules: Rules, difficulty: Difficulty | None, most: int) -> list[Deal]:
    """A rollback puts them back."""
    if not rules.has_default_recycles:
        return []
    spares = SpareDeal.objects.filter(
        draw=rules.draw, scoring=rules.scoring.value, rules_version=rules.version
    )
    if difficulty:
        spares = spares.filter(difficulty=difficulty.value)
    with transaction.atomic(savepoint=False):
        taken = list(spares.select_for_update(skip_locked=True).order_by("pk")[:most])
        SpareDeal.objects.filter(pk__in=[spare.pk for spare in taken]).delete()
    for each in [difficulty] if difficulty else Difficulty:
        _orders.asked_for((rules.draw, rules.scoring, each), most)
    stocker.wake(soon())
    return [Deal(Source.WINNABLE, tuple(s.deck.split()), None, s.difficulty, s.line) for s in taken]


def top_up_spares() -> datetime | None:
    """Players come first: while they need the solver or the core, each call runs one job."""
    pool.wait_until_ready()
    began = time.monotonic()
    with contextlib.suppress(UnavailableError):
        while shortages := _shortages():
            spares: list[SpareDeal] = []
            must_stop = False
            while shortages and len(spares) < _STORED_AT_ONCE and not must_stop:
                spares += _find_spare(shortages)
                must_stop = pool.last_called_at > began or solver_is_wanted() or server_is_busy()
            SpareDeal.objects.bulk_create(spares)
            if must_stop:
                return soon()
        return None
    return soon()


stocker = Chore("stocker", top_up_spares, seconds=600, pause=1)


def _find_spare(shortages: Counter[_Sort]) -> list[SpareDeal]:
    """Searches briefly for a deal of a sort that is missing, and subtracts it from `shortages`."""
    draw, scoring, _ = random.choice(list(shortages))
    rules = Rules(draw, scoring, default_max_recycles(draw, scoring))
    wanted = [difficulty for difficulty in Difficulty if shortages[draw, scoring, difficulty]]
    job = ("find_deal", rules, wanted, _SECONDS_IN_BACKGROUND)
    found: WinnableDeal | None = pool.run(*job, in_background=True)
    if found is None:
        return []
    shortages -= Counter([(draw, scoring, found.difficulty)])
    _orders.found((draw, scoring, found.difficulty))
    return [spare_of(rules, found)]


def spare_of(rules: Rules, found: WinnableDeal) -> SpareDeal:
    return SpareDeal(
        draw=rules.draw,
        scoring=rules.scoring.value,
        rules_version=rules.version,
        difficulty=found.difficulty.value,
        deck=format_deck(found.deck),
        line=write_line(found.line),
    )


def _shortages() -> Counter[_Sort]:
    current = SpareDeal.objects.filter(rules_version=RULES_VERSION)
    counts = current.values_list("draw", "scoring", "difficulty").annotate(count=Count("*"))
    have = Counter({(draw, Scoring(s), Difficulty(d)): count for draw, s, d, count in counts})
    at_first = dict.fromkeys(_POPULAR, SPARES_OF_EACH_SORT)
    return _orders.shortages(have, at_first, full_stock())


def full_stock() -> dict[_Sort, int]:
    sorts = itertools.product(DRAWS, Scoring, Difficulty)
    return {each: SPARES_FOR_A_BURST if each in _POPULAR else SPARES_OF_EACH_SORT for each in sorts}


def _take_spare(rules: Rules, difficulty: Difficulty | None) -> Deal | None:
    return next(iter(take_spares(rules, difficulty, 1)), None)
