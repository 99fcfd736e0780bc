"""The games to learn from. Their decks are random, so no benchmark has played them."""

from dataclasses import replace

import numpy as np

from games.engine import CARDS, Deck, Rules, Scoring
from games.engine.rules import MOST_RECYCLES
from games.solver.coach.search.chance import options_name
from games.solver.coach.search.network import name_for

_USUAL = Rules(1), Rules(3), Rules(1, Scoring.VEGAS, 0), Rules(3, Scoring.VEGAS, 2)
USUAL_RULES = {name_for(rules): rules for rules in _USUAL}
OPTIONS = sorted({*USUAL_RULES, *map(options_name, _USUAL)})


def random_deck(random: np.random.Generator) -> Deck:
    return tuple([CARDS[index] for index in random.permutation(len(CARDS)).tolist()])


def random_rules(name: str, random: np.random.Generator) -> Rules:
    """Mostly the usual options, and at times the others that the same weights must serve."""
    usual = USUAL_RULES[name]
    if usual.max_recycles is None:
        return replace(usual, scoring=Scoring.VEGAS) if random.random() < 0.08 else usual
    if random.random() < 0.6:
        return usual
    scoring = Scoring.VEGAS if random.random() < 0.25 else Scoring.STANDARD
    return Rules(usual.draw, scoring, min(int(random.geometric(0.25)) - 1, MOST_RECYCLES))
