from typing import NamedTuple

from django.db import transaction

from accounts.models import Player
from accounts.services import lock_player
from games.common.errors import ForbiddenError
from games.engine import MalformedError, Rules, State, Status
from games.models import Game, Kind
from games.play.queries.long_logs import is_long, run_by_length, stored_game
from games.play.queries.states import replaying, undamaged
from games.play.rules.replaying import without_undos
from games.play.services.deals import Deal, deal_of, start_game
from games.play.services.endings import resign
from games.play.services.ledger import write_opening
from games.solo.queries import solo_games_on
from games.solo.reasons import SoloReason


class Replaced(NamedTuple):
    """A game to resign as another starts."""

    game: Game
    via_api: bool


def same_deal(original: Game, replaces: Replaced | None) -> Deal:
    """Refuses a deck that is still in play, whose cards a second game would show at no cost. A
    solo lookalike is allowed: its player chose the deck, and the new game is just as secret."""
    if original.deal_is_in_play and original.kind != Kind.SOLO:
        raise ForbiddenError(SoloReason.DEAL_IN_PLAY)
    if not original.is_over and (replaces is None or replaces.game != original):
        raise ForbiddenError(SoloReason.GAME_NOT_OVER)
    return deal_of(original)


def start_solo_game(
    player: Player,
    rules: Rules,
    deal: Deal,
    replaces: Replaced | None = None,
    opening: tuple[State, bytes] | None = None,
) -> Game:
    """`opening` is a packed log to start with, and the state that it leads to."""
    if replaces is not None and is_long(replaces.game.seq):
        undamaged([replaces.game])  # caches its state, which a transaction could not replay
    game = Game(player=player, kind=Kind.SOLO)
    with transaction.atomic():
        if replaces is not None:
            resign(*replaces)
            game.played_at = game.created_at  # so that the home page resumes this one
        start_game(game, rules, deal)
        if opening and opening[0].seq:
            write_opening(game, *opening)
    return game


def resume_or_start(player: Player, rules: Rules, deal: Deal) -> tuple[Game, bool]:
    """The player's open game on this deal, or a new one; and whether it is new."""
    opened = solo_games_on(player, deal.deck, rules).filter(status=Status.PLAYING)
    latest = opened.first()
    if latest and undamaged([latest]):  # before the transaction, since its log may be long
        return latest, False
    with transaction.atomic():
        lock_player(player)  # one start at a time
        if just_started := opened.filter(pk__gt=latest.pk if latest else 0).first():
            return just_started, False
        return start_solo_game(player, rules, deal), True


def practise_from(player: Player, original: Game, seq: int, replaces: Replaced | None) -> Game:
    """A new game on the same deal, already played to where the original stood at `seq`."""
    deal, opening = same_deal(original, replaces), None
    if original.kind == Kind.SHARED:  # its cards went home on the others'
        if seq:
            raise ForbiddenError(SoloReason.SEQ_AT_A_TABLE)
        return start_solo_game(player, Rules(original.draw), deal, replaces)
    if seq <= original.seq:
        with replaying(original):
            opening = run_by_length(seq, without_undos, stored_game(original)._replace(seq=seq))
    if opening is None:
        raise MalformedError(SoloReason.SEQ_AFTER_END)
    return start_solo_game(player, original.rules, deal, replaces, opening)
