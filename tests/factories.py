"""Sets games up through the services, for tests whose subject is not the request for a move."""

from games.engine import Rules, Scoring, default_max_recycles, parse_deck, parse_move
from games.models import Analysis, LadderDeal, Mistake, Source
from games.play.services import deals
from games.play.services.moves import PendingMove, play_moves
from games.solo.services import start_solo_game
from tests.decks import EASY


def ranked_game(player, draw=1, scoring="standard"):
    """A ranked solo game whose shuffle happened to come out as EASY."""
    rules = Rules(draw, Scoring(scoring), default_max_recycles(draw, scoring))
    return start_solo_game(player, rules, deals.Deal(Source.RANDOM, parse_deck(EASY)))


def play(game, moves, via_api=False):
    """Commits the moves in one batch, and returns the game as saved. None may be refused."""
    turns = [
        PendingMove(game.pk, game.player_id, seq, parse_move(str(move)), via_api)
        for seq, move in enumerate(moves, game.seq + 1)
    ]
    outcomes = play_moves(turns)
    for outcome in outcomes:
        if isinstance(outcome, Exception):
            raise outcome
    return outcomes[-1].game


def store_analysis(game, *themes, **fields):
    """A made-up one, in which the game's first moves are mistakes of these themes."""
    analysis = Analysis.objects.create(game=game, accuracy=70, ending="mistake", **fields)
    mistake = {"move": "D", "plan": "D", "reason": ["", {}], "chance": 0.9, "loss": 0.3}
    for seq, theme in enumerate(themes, 1):
        Mistake.objects.create(analysis=analysis, seq=seq, theme=theme, **mistake, **fields)
    return game


def stock_ladder(*ratings, draw=1, deck=EASY):
    LadderDeal.objects.bulk_create(
        LadderDeal(draw=draw, rating=rating, difficulty="easy", deck=deck) for rating in ratings
    )
