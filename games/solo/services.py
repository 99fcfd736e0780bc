from typing import NamedTuple

from django.db import transaction

from accounts.models import Player
from accounts.services import lock_player
from games.common.errors import ForbiddenError
from games.engine import MalformedError, Rules, State, Status
from games.models import Game, Kind
from games.play.queries.logs import moves_of
from games.play.queries.states import first_undamaged, replaying
from games.play.services.deals import Deal, deal_of, start_game
from games.play.services.endings import resign
from games.play.services.ledger import ledger_for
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


@transaction.atomic
def start_solo_game(
    player: Player, rules: Rules, deal: Deal, replaces: Replaced | None = None
) -> Game:
    game = Game(player=player, kind=Kind.SOLO)
    if replaces is not None:
        resign(*replaces)
        game.played_at = game.created_at  # so that the home page resumes this one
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
        raise MalformedError(SoloReason.SEQ_AFTER_END)
    game = start_solo_game(player, original.rules, deal, replaces)
    with ledger_for(Game.objects.filter(pk=game.pk)) as ledger:
        for move in state.path:
            ledger.append(game.pk, move)
    return ledger.games[game.pk].game
