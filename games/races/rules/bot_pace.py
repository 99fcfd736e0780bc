"""When a bot moves at a shared table.

Like a person, it looks, decides, and makes that move a pause later. So it takes a whole pause to
answer a place that another's card has opened, and may find that someone was quicker.
"""

import random
from collections.abc import Sequence
from typing import NamedTuple

from games.engine import Action, Move, Sight, State, Table
from games.races.rules.bot_moves import choose
from games.solver.verdicts import Difficulty

# Of its usual time for a move.
_TO_DRAW, _TO_MOVE_A_CARD = 0.7, 1.3
_SHORTEST, _LONGEST = 0.6, 1.4

# How many times faster it plays when no person can move. It always plays its game out, so nobody
# wins by stopping. Someone who is stuck may yet be freed, and has to be able to follow the cards.
_HURRY_FOR_THE_STUCK, _HURRY_FOR_THE_STOPPED = 6, 30
_LAST_SECONDS = 60  # in which the clock may save a stuck leader, so hurrying would be unfair
_SECONDS_BETWEEN_LOOKS = 0.5  # while it is stuck


class Bot(NamedTuple):
    seat: int
    level: Difficulty
    seconds_a_move: float
    people: Sequence[int]  # their seats
    seed: int


class Plan(NamedTuple):
    seconds: float  # from now
    move: Move | None  # None is only to look again


def plan(bot: Bot, state: State, table: Table, seconds_left: float) -> Plan:
    """The same position gives the same plan, in any process."""
    if not table.can_move(bot.seat):
        return Plan(_SECONDS_BETWEEN_LOOKS, None)
    move = choose(Sight.of(table.facing(state)), table, bot.seat, bot.level)
    usual = bot.seconds_a_move * (_TO_DRAW if move is Action.DRAW else _TO_MOVE_A_CARD)
    spread = random.Random(f"{bot.seed} {state.seq}").uniform(_SHORTEST, _LONGEST)
    return Plan(usual * spread / _hurry(table, bot.people, seconds_left), move)


def _hurry(table: Table, people: Sequence[int], seconds_left: float) -> int:
    if any(map(table.can_move, people)):
        return 1
    if not any(table.awaited[seat] for seat in people):
        return _HURRY_FOR_THE_STOPPED
    return _HURRY_FOR_THE_STUCK if seconds_left > _LAST_SECONDS else 1
