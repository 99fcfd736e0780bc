"""Programs of several strengths that see no hidden card, for the ladder's and the flags' trials."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from games.common.workers import jobs
from games.engine import SUITS, CardMove, Deck, Move, Rules
from games.ladder.rules.grading import with_suits
from games.solver.blind import blind_game
from games.solver.coach.advice import coach_game
from games.solver.coach.findings import FULL_EFFORT, Effort
from games.solver.judgement import CARELESS, NOISE

Play = Callable[[Deck, Rules], Sequence[Move]]

# These swap the colours, which grading never does. So no game here is one that graded a deal.
_OTHER_SUITS = ("DCSH", "HCSD", "DSCH", "HSCD")


def run_here(name: str, *arguments: object) -> Any:
    return getattr(jobs, name)(*arguments)


def in_other_suits(play: Play, deck: Deck, rules: Rules) -> list[Move]:
    """Permutes the suits, so that a deterministic player plays a different game."""
    suits = random.choice(_OTHER_SUITS)
    back = dict(zip(suits, SUITS, strict=True))
    return [
        CardMove(move.card[0] + back[move.card[1]], move.column)
        if isinstance(move, CardMove)
        else move
        for move in play(with_suits(deck, suits), rules)
    ]


def noisy(noise: int) -> Play:
    return lambda deck, rules: blind_game(deck, rules, random.randrange(1000, 2**32), noise)


def thinking(effort: Effort) -> Play:
    return partial(in_other_suits, partial(coach_game, effort=effort))


# The weakest first.
PLAYERS = {
    "careless": noisy(CARELESS),
    "sloppy": noisy(6 * NOISE),
    "blind": noisy(NOISE),
    "apprentice": thinking(Effort(plans=4, probes=4, nodes=40)),
    "coach": thinking(FULL_EFFORT),
}
