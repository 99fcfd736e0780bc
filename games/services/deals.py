"""Chooses decks and starts games on them."""

import secrets
from functools import partial
from typing import NamedTuple

from django.db import transaction

from accounts.models import Player
from accounts.services import lock_player
from games import broadcast, engine, metrics
from games.engine import Deck, MalformedError, Numbering, Rules, State, Status
from games.errors import ForbiddenError
from games.models import Game, Kind, Source, WinningLine
from games.reasons import Reason
from games.selectors.access import solo_games_on
from games.selectors.logs import moves_of
from games.selectors.states import first_undamaged, replaying
from games.services.ledger import ledger_for
from games.services.play import resign


class Deal(NamedTuple):
    source: Source
    deck: Deck
    number: int | None = None
    difficulty: str = ""
    line: str = ""  # a winning line, if one is known
    numbering: Numbering = Numbering.KLONDIKE


class Replaced(NamedTuple):
    """A game to resign as another starts."""

    game: Game
    via_api: bool


def random_deal() -> Deal:
    return Deal(Source.RANDOM, engine.shuffled(secrets.token_hex(32)))


def numbered_deal(number: int, numbering: Numbering = Numbering.KLONDIKE) -> Deal:
    return Deal(Source.NUMBERED, engine.numbered(number, numbering), number, numbering=numbering)


def typed_deal(text: str) -> Deal:
    return Deal(Source.TYPED, engine.parse_deck(text))


def same_deal(original: Game, replaces: Replaced | None) -> Deal:
    """A second game on a deck that is still in play would show its cards at no cost. A solo
    game's player chose the deck, and the new game is as secret."""
    if original.deal_is_in_play and original.kind != Kind.SOLO:
        raise ForbiddenError(Reason.DEAL_IN_PLAY)
    if not original.is_over and (replaces is None or replaces.game != original):
        raise ForbiddenError(Reason.GAME_NOT_OVER)
    return deal_of(original)


def deal_of(game: Game) -> Deal:
    number, numbering = game.deal_number
    source = Source.PRACTICE if number is None else Source.NUMBERED
    return Deal(source, game.cards, number, numbering=numbering)


@transaction.atomic
def start_solo_game(
    player: Player, rules: Rules, deal: Deal, replaces: Replaced | None = None
) -> Game:
    game = Game(player=player, kind=Kind.SOLO)
    if replaces is not None:
        resign(*replaces)
        game.played_at = game.created_at  # it takes the other's place on the table
    return start_game(game, rules, deal)


@transaction.atomic
def resume_or_start(player: Player, rules: Rules, deal: Deal) -> tuple[Game, bool]:
    """The player's open game on this deal, or a new one; and whether it is new."""
    lock_player(player)  # one start at a time
    opened = solo_games_on(player, deal.deck, rules).filter(status=Status.PLAYING)
    if found := first_undamaged(opened[:1]):
        return found.game, False
    return start_solo_game(player, rules, deal), True


@transaction.atomic
def practise_from(player: Player, original: Game, seq: int, replaces: Replaced | None) -> Game:
    """A new game on the same deal, already played to where the original stood at `seq`."""
    deal = same_deal(original, replaces)
    with replaying(original):
        state = State.start(deal.deck, original.rules).play_all(list(moves_of(original))[:seq])
    if seq > original.seq or state.is_over:
        raise MalformedError(Reason.SEQ_AFTER_END)
    game = start_solo_game(player, original.rules, deal, replaces)
    with ledger_for(Game.objects.filter(pk=game.pk)) as ledger:
        for move in state.path:
            ledger.append(game.pk, move)
    return ledger.games[game.pk].game


def start_game(game: Game, rules: Rules, deal: Deal) -> Game:
    """Deals and saves a new game, on its mode's terms. It needs a player and a kind."""
    game.source, game.difficulty = deal.source, deal.difficulty
    game.deal_number = deal.number, deal.numbering
    game.deck = engine.format_deck(deal.deck)
    game.rules, game.score = rules, rules.points.start
    for name, value in game.mode.terms(game)._asdict().items():
        setattr(game, name, value)
    game.save()
    metrics.games.labels(str(game.kind)).inc()
    if deal.line:
        WinningLine.objects.create(game=game, moves=deal.line)
    transaction.on_commit(partial(broadcast.publish, broadcast.stream_topic(game.player_id)))
    return game
