from django.db.models import QuerySet

from accounts.models import Player
from games.engine import Deck, Rules, format_deck
from games.models import Game, Kind
from games.play.queries.games import games_of, open_games
from games.play.queries.states import Snapshot, first_undamaged

_OPEN_GAMES_TRIED = 3  # past the first only if that is damaged


def solo_games_on(player: Player, deck: Deck, rules: Rules) -> QuerySet[Game]:
    options = {"draw": rules.draw, "scoring": rules.scoring, "max_recycles": rules.max_recycles}
    return games_of(player).filter(kind=Kind.SOLO, deck=format_deck(deck), **options)


def game_to_resume(player: Player) -> Snapshot | None:
    return first_undamaged(open_games(player).filter(kind=Kind.SOLO)[:_OPEN_GAMES_TRIED])


def last_result(player: Player) -> Game | None:
    """The latest solo game that the player began in a browser, if it was played to an end."""
    game = games_of(player).filter(kind=Kind.SOLO, via_api=False).first()
    return game if game and game.is_over and game.moves else None
