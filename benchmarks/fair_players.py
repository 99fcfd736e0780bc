"""Programs of several strengths that see no hidden card, for the ladder's and the flags' trials."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from games.common.workers import jobs
from games.engine import SUITS, CardMove, Deck, Move, Rules
from games.ladder.rules.grading import NAMINGS, with_suits
from games.solver.blind import blind_game
from games.solver.coach.advice import coach_game
from games.solver.coach.findings import APPRENTICE_EFFORT, FULL_EFFORT, Effort
from games.solver.judgement import CARELESS, NOISE

Play = Callable[[Deck, Rules], Sequence[Move]]


def run_here(name: str, *arguments: object) -> Any:
    return getattr(jobs, name)(*arguments)


def in_other_suits(play: Play, deck: Deck, rules: Rules) -> list[Move]:
    """Permutes the suits, so that a deterministic player plays a different game."""
    suits = random.choice(NAMINGS[1:])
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
    return lambda deck, rules: coach_game(deck, rules, effort, random.randrange(1, 2**32))


# The weakest first.
PLAYERS: dict[str, Play] = {
    "careless": noisy(CARELESS),
    "sloppy": noisy(6 * NOISE),
    "blind": noisy(NOISE),
    "apprentice": thinking(APPRENTICE_EFFORT),
    "coach": coach_game,
}
# As strong as the coach, but they do not play its very line.
COACHES: dict[str, Play] = {
    "twin": partial(in_other_suits, coach_game),
    "other seed": thinking(FULL_EFFORT),
}
