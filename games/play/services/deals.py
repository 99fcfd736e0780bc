"""Chooses decks and starts games on them."""

import secrets
from typing import NamedTuple

from games import engine
from games.common import broadcast, metrics
from games.common.workers.general import in_worker
from games.engine import Deck, Numbering, Rules
from games.models import Game, Source, WinningLine
from games.play.services.endings import timekeeper

_LONGEST_READ_HERE = 1000  # characters, which is room for a deal in each format


class Deal(NamedTuple):
    source: Source
    deck: Deck
    number: int | None = None
    difficulty: str = ""
    line: str = ""  # a winning line, if one is known
    numbering: Numbering = Numbering.KLONDIKE


def random_deal() -> Deal:
    return Deal(Source.RANDOM, engine.shuffled(secrets.token_hex(32)))


def numbered_deal(number: int, numbering: Numbering = Numbering.KLONDIKE) -> Deal:
    return Deal(Source.NUMBERED, engine.numbered(number, numbering), number, numbering=numbering)


def typed_deal(text: str) -> Deal:
    """A long text is read in the worker, since the worst takes the reader half a second."""
    if len(text) > _LONGEST_READ_HERE:
        return Deal(Source.TYPED, in_worker(engine.parse_deck, text))
    return Deal(Source.TYPED, engine.parse_deck(text))


def deal_of(game: Game) -> Deal:
    number, numbering = game.deal_number
    source = Source.PRACTICE if number is None else Source.NUMBERED
    return Deal(source, game.cards, number, numbering=numbering)


def start_game(game: Game, rules: Rules, deal: Deal) -> Game:
    """Deals and saves a new game, on its mode's terms. It needs a player and a kind."""
    game.source, game.difficulty = deal.source, deal.difficulty
    game.deal_number = deal.number, deal.numbering
    game.deck = engine.format_deck(deal.deck)
    game.rules, game.score = rules, rules.points.start
    for name, value in game.mode.terms(game)._asdict().items():
        setattr(game, name, value)
    game.save()
    if game.deadline:
        timekeeper.wake_on_commit(game.deadline)
    metrics.games.labels(str(game.kind)).inc()
    if deal.line:
        WinningLine.objects.create(game=game, moves=deal.line)
    broadcast.publish_on_commit(broadcast.stream_topic(game.player_id))
    return game
