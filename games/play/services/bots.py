"""Bots: accounts that the blind player or the coach plays for, through the ledger like anyone."""

import random
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from accounts.models import Player, named
from games.common.solver_pool import pool
from games.engine import Deck, Move, Rules
from games.models import Game
from games.play.services.ledger import ledger_for
from games.solver.coach.findings import APPRENTICE_EFFORT, FULL_EFFORT, Effort
from games.solver.verdicts import Difficulty


class Strength(NamedTuple):
    name: str
    effort: Effort | None  # the coach's, or None for the blind player
    seconds_a_move: float


STRENGTHS = {
    Difficulty.EASY: Strength("Novice", None, 3.5),
    Difficulty.MEDIUM: Strength("Apprentice", APPRENTICE_EFFORT, 2.2),
    Difficulty.HARD: Strength("Coach", FULL_EFFORT, 1.2),
}


def bot_named(name: str) -> Player | None:
    """None if the bot is banned. Sign-up refuses names that start with bot-."""
    fields = {"is_bot": True, "password": make_password(None)}
    bot = named(f"Bot-{name}").first()  # which an operator may have renamed
    bot = bot or Player.objects.get_or_create(username=f"Bot-{name}", defaults=fields)[0]
    return bot if bot.is_active else None


def moves_for(deck: Deck, rules: Rules, effort: Effort | None = None) -> Sequence[Move]:
    player, setting = ("coach_game", effort) if effort else ("blind_game", random.getrandbits(32))
    moves: Sequence[Move] = pool.run(player, deck, rules, setting)
    return moves


def play_out(game: Game, moves: Sequence[Move], seconds_a_move: float) -> Game:
    """Plays a new game to its end at a human pace. The moves are backdated, so it is instant."""
    pauses = [timedelta(seconds=seconds_a_move * random.uniform(0.4, 1.6)) for _ in moves]
    start = timezone.now() - sum(pauses, timedelta())
    if game.deadline:
        Game.objects.filter(pk=game.pk).update(clock_at=start)
    with ledger_for(Game.objects.filter(pk=game.pk)) as ledger:
        ledger.now = start
        for move, pause in zip(moves, pauses, strict=True):
            if ledger.games[game.pk].state.can_finish:
                break
            ledger.now += pause
            ledger.append(game.pk, move, via_api=True)
        if not ledger.games[game.pk].state.is_over:
            ledger.end(game.pk, via_api=True)
    return ledger.games[game.pk].game
