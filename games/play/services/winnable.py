"""Winnable deals. Spares for each draw, scoring and difficulty wait in the database, each to be
dealt once, and a chore tops them up."""

import contextlib
import random
import time
from collections import Counter

from django.conf import settings
from django.db import transaction
from django.db.models import Count

from games.common.background import server_is_busy
from games.common.errors import UnavailableError
from games.common.solver_pool import pool, solver_is_wanted
from games.common.workers.findings import WinnableDeal
from games.engine import Rules, Scoring, default_max_recycles, format_deck
from games.engine.rules import DRAWS, RULES_VERSION
from games.models import Source, SpareDeal
from games.models.solved import write_line
from games.play.reasons import GameReason
from games.play.services.deals import Deal, random_deal
from games.solver.verdicts import Difficulty

SPARES_OF_EACH_SORT = settings.SPARE_DEALS
# Of easy deals with standard scoring, which the home table and quick matches take.
SPARES_FOR_A_BURST = 25 * settings.SPARE_DEALS
_STORED_AT_ONCE = 8
_MOST_JOBS_AHEAD = 2  # in the solver's queue, past which `or_random` does not wait
_SECONDS_ON_DEMAND = 5
_SECONDS_IN_BACKGROUND = 0.03  # a hint may have to wait this long, and for the line to be shortened
USUAL_RULES = [
    Rules(draw, scoring, default_max_recycles(draw, scoring))
    for scoring in Scoring
    for draw in DRAWS
]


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
    return [Deal(Source.WINNABLE, tuple(s.deck.split()), None, s.difficulty, s.line) for s in taken]


def top_up_spares() -> None:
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
                return


def _find_spare(shortages: Counter[tuple[Rules, Difficulty]]) -> list[SpareDeal]:
    """Searches briefly for a deal of a sort that is missing, and subtracts it from `shortages`."""
    rules, _ = random.choice(list(shortages))
    wanted = [difficulty for difficulty in Difficulty if shortages[rules, difficulty]]
    job = ("find_deal", rules, wanted, _SECONDS_IN_BACKGROUND)
    found: WinnableDeal | None = pool.run(*job, in_background=True)
    if found is None:
        return []
    shortages -= Counter([(rules, found.difficulty)])
    spare = SpareDeal(
        draw=rules.draw,
        scoring=rules.scoring.value,
        rules_version=rules.version,
        difficulty=found.difficulty.value,
        deck=format_deck(found.deck),
        line=write_line(found.line),
    )
    return [spare]


def _shortages() -> Counter[tuple[Rules, Difficulty]]:
    current = SpareDeal.objects.filter(rules_version=RULES_VERSION)
    counts = current.values_list("draw", "scoring", "difficulty").annotate(count=Count("*"))
    have = Counter({tuple(sort): count for *sort, count in counts})
    missing = {
        (rules, d): _full_stock(rules, d) - have[rules.draw, rules.scoring, d]
        for rules in USUAL_RULES
        for d in Difficulty
    }
    return +Counter(missing)


def _full_stock(rules: Rules, difficulty: Difficulty) -> int:
    is_popular = rules.scoring is Scoring.STANDARD and difficulty is Difficulty.EASY
    return max(SPARES_OF_EACH_SORT, SPARES_FOR_A_BURST if is_popular else 0)


def _take_spare(rules: Rules, difficulty: Difficulty | None) -> Deal | None:
    return next(iter(take_spares(rules, difficulty, 1)), None)
