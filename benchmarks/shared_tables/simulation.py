"""Bots at one table, on a virtual clock, with the moves and pauses that they have on a site."""

import contextlib
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from games.engine import CARDS, Deck, IllegalMoveError, Move, Rules, State, Table
from games.races.rules.bot_pace import Bot, plan


class Ending(StrEnum):
    ALL_HOME = "all home"  # one player's cards, or in a team everyone's
    OUT_OF_MOVES = "out of moves"
    CLOCK = "clock"


class Outcome(NamedTuple):
    ending: Ending
    seconds: float
    homes: list[int]


def play_table(
    table: Table, bots: Sequence[Bot], decks: Sequence[Deck], draw: int, seconds: float
) -> Outcome:
    states = [State.start(deck, Rules(draw, shared=True)) for deck in decks]
    turns: dict[Bot, tuple[float, Move | None]] = dict.fromkeys(bots, (0, None))
    now = 0.0
    while not table.is_over:
        bot = min(turns, key=lambda each: turns[each][0])
        now, move = turns[bot]
        if now >= seconds:
            return Outcome(Ending.CLOCK, seconds, [state.board.home for state in states])
        if move:
            with contextlib.suppress(IllegalMoveError):  # another was quicker
                table, states[bot.seat] = table.play(bot.seat, states[bot.seat], move)
        pause, move = plan(bot, states[bot.seat], table, seconds - now)
        turns[bot] = now + pause, move
    homes = [state.board.home for state in states]
    is_won = (min if table.is_team else max)(homes) == len(CARDS)
    return Outcome(Ending.ALL_HOME if is_won else Ending.OUT_OF_MOVES, now, homes)
