"""Writes the supply for offline play: the first numbered deals that the solver proves winnable, for
each usual set of options and each difficulty. Run it as `python -m scripts.offline_deals`."""

import json
from itertools import count
from pathlib import Path

from games.common.workers.jobs import grade_deck
from games.engine import Rules, Scoring, default_max_recycles, numbered
from games.engine.rules import DRAWS
from games.solver.solve import warm_up
from games.solver.verdicts import Difficulty

SUPPLY = Path(__file__).parent.parent / "games/offline/deals.json"
DEALS_OF_EACH_SORT = 50
SECONDS_PER_DEAL = 0.05


def supply_for(rules: Rules, first: int) -> dict[str, object]:
    found: dict[Difficulty, list[int]] = {difficulty: [] for difficulty in Difficulty}
    numbers = count(first)
    while wanted := [each for each in found if len(found[each]) < DEALS_OF_EACH_SORT]:
        number = next(numbers)
        if deal := grade_deck(numbered(number), rules, wanted, SECONDS_PER_DEAL, shorten=False):
            found[deal.difficulty].append(number)
    options = {"draw": rules.draw, "scoring": rules.scoring, "max_recycles": rules.max_recycles}
    return {"rules": options, "numbers": found}


if __name__ == "__main__":
    warm_up()
    usual = [Rules(d, s, default_max_recycles(d, s)) for s in Scoring for d in DRAWS]
    # Far apart, so that a change of options never brings a deal that the player has seen.
    lines = [json.dumps(supply_for(rules, 100_000 * at)) for at, rules in enumerate(usual, 1)]
    SUPPLY.write_text("[\n" + ",\n".join(lines) + "\n]\n")
