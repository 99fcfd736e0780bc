"""Chooses decks and starts games on them."""

import secrets
from dataclasses import replace
from typing import Any, NamedTuple

from django.db import transaction

from accounts.models import Player
from games import engine, metrics
from games.engine import Deck, MalformedError, Rules, State
from games.errors import ForbiddenError
from games.models import Game, Source, WinningLine
from games.models.game import FRESH_SOURCES
from games.reasons import Reason
from games.selectors.logs import moves_of
from games.services.ledger import ledger_for
from games.services.play import resign


class Deal(NamedTuple):
    source: Source
    deck: Deck
    number: int | None = None
    difficulty: str = ""
    line: str = ""  # a winning line, if one is known


class Replaced(NamedTuple):
    """A game to resign as another starts."""

    game: Game
    by_program: bool


def random_deal() -> Deal:
    return Deal(Source.RANDOM, engine.shuffled(secrets.token_hex(32)))


def numbered_deal(number: int) -> Deal:
    return Deal(Source.NUMBERED, engine.numbered(number), number)


def typed_deal(text: str) -> Deal:
    return Deal(Source.TYPED, engine.parse_deck(text))


def same_deal(original: Game, replaces: Replaced | None) -> Deal:
    """A second game on a deck that is still in play would show its cards at no cost."""
    if original.deal_is_in_play:
        raise ForbiddenError(Reason.DEAL_IN_PLAY)
    if not original.is_over and (replaces is None or replaces.game != original):
        raise ForbiddenError(Reason.GAME_NOT_OVER)
    source = Source.PRACTICE if original.number is None else Source.NUMBERED
    return Deal(source, original.cards, original.number)


@transaction.atomic
def start_solo_game(
    player: Player, rules: Rules, deal: Deal, replaces: Replaced | None = None
) -> Game:
    if replaces is not None:
        resign(*replaces)
    ranked = deal.source in FRESH_SOURCES and rules.has_default_recycles
    return create_game(player, rules, deal, ranked=ranked)


@transaction.atomic
def practise_from(player: Player, original: Game, seq: int, replaces: Replaced | None) -> Game:
    """A new game on the same deal, already played to where the original stood at `seq`."""
    deal, rules = same_deal(original, replaces), replace(original.rules, peek_cost=0)
    state = State.start(deal.deck, rules).play_all(moves_of(original)[:seq])
    if seq > original.seq or state.is_over:
        raise MalformedError(Reason.SEQ_AFTER_END)
    game = start_solo_game(player, rules, deal, replaces)
    with ledger_for(Game.objects.filter(pk=game.pk)) as ledger:
        for move in state.path:
            ledger.append(game.pk, move)
    return ledger.games[game.pk].game


def create_game(player: Player, rules: Rules, deal: Deal, **fields: Any) -> Game:
    game = Game.objects.create(
        player=player,
        source=deal.source,
        number=deal.number,
        difficulty=deal.difficulty,
        deck=engine.format_deck(deal.deck),
        draw=rules.draw,
        scoring=rules.scoring.value,
        max_recycles=rules.max_recycles,
        peek_cost=rules.peek_cost,
        rules_version=rules.version,
        score=rules.points.start,
        **fields,
    )
    metrics.games.labels(str(game.kind)).inc()
    if deal.line:
        WinningLine.objects.create(game=game, moves=deal.line)
    return game
