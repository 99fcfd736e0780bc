"""Winnable deals: spares for each draw, scoring and difficulty, topped up in the background."""

import contextlib
from collections import Counter

from django.conf import settings
from django.db import transaction

from games.engine import Rules, Scoring, default_max_recycles, format_deck
from games.engine.rules import DRAWS, RULES_VERSION
from games.errors import UnavailableError
from games.models import Source, SpareDeal
from games.models.solved import write_line
from games.reasons import Reason
from games.services.deals import Deal, random_deal
from games.services.solver import pool
from games.solver.verdicts import Difficulty
from games.workers.findings import WinnableDeal

SPARES_OF_EACH_SORT = settings.SPARE_DEALS
_SECONDS_ON_DEMAND = 5
_SECONDS_IN_BACKGROUND = 0.03  # a hint may have to wait this long, and for the line to be shortened
USUAL_RULES = [
    Rules(draw, scoring, default_max_recycles(draw, scoring))
    for scoring in Scoring
    for draw in DRAWS
]


def winnable_deal(rules: Rules, difficulty: Difficulty | None) -> Deal:
    if spare := _take_spare(rules, difficulty):
        return spare
    wanted = [difficulty] if difficulty else list(Difficulty)
    found: WinnableDeal | None = pool.run("find_deal", rules, wanted, _SECONDS_ON_DEMAND)
    if found is None:
        raise UnavailableError(Reason.NO_DEAL_IN_TIME)
    return Deal(Source.WINNABLE, found.deck, None, found.difficulty, write_line(found.line))


def winnable_or_random_deal(rules: Rules, difficulty: Difficulty | None) -> Deal:
    """For a player who should not be kept waiting while the solver warms up or is busy."""
    if not pool.is_ready:
        return _take_spare(rules, difficulty) or random_deal()
    try:
        return winnable_deal(rules, difficulty)
    except UnavailableError:
        return random_deal()


def top_up_spares() -> None:
    pool.wait_until_ready()
    with contextlib.suppress(UnavailableError):  # players come first
        while shortages := _shortages():
            for rules, wanted in shortages.items():
                job = ("find_deal", rules, wanted, _SECONDS_IN_BACKGROUND)
                if found := pool.run(*job, in_background=True):
                    _store_spare(rules, found)


def _store_spare(rules: Rules, found: WinnableDeal) -> None:
    SpareDeal.objects.create(
        draw=rules.draw,
        scoring=rules.scoring.value,
        rules_version=rules.version,
        difficulty=found.difficulty.value,
        deck=format_deck(found.deck),
        line=write_line(found.line),
    )


def _shortages() -> dict[Rules, list[Difficulty]]:
    current = SpareDeal.objects.filter(rules_version=RULES_VERSION)
    have = Counter(current.values_list("draw", "scoring", "difficulty"))
    short = {
        rules: [d for d in Difficulty if have[rules.draw, rules.scoring, d] < SPARES_OF_EACH_SORT]
        for rules in USUAL_RULES
    }
    return {rules: wanted for rules, wanted in short.items() if wanted}


@transaction.atomic
def _take_spare(rules: Rules, difficulty: Difficulty | None) -> Deal | None:
    if not rules.has_default_recycles:
        return None
    spares = SpareDeal.objects.filter(
        draw=rules.draw, scoring=rules.scoring.value, rules_version=rules.version
    )
    if difficulty:
        spares = spares.filter(difficulty=difficulty.value)
    spare = spares.select_for_update(skip_locked=True).order_by("pk").first()
    if spare is None:
        return None
    spare.delete()
    return Deal(Source.WINNABLE, tuple(spare.deck.split()), None, spare.difficulty, spare.line)
