"""Games on the EASY deal, in stopped time."""

from datetime import timedelta

from games.models import Game
from tests import factories
from tests.decks import EASY_WIN


def win(api, clock, seconds=30, opening=(), **options):
    """On a fresh deal."""
    game = factories.play(factories.ranked_game(api.player, **options), [*opening, EASY_WIN[0]])
    Game.objects.filter(pk=game.pk).update(ms=int(seconds * 1000))
    factories.play(game, EASY_WIN[1:])
    clock.shift(timedelta(minutes=1))
    return {"id": game.public_id, "score": Game.objects.get(pk=game.pk).score}


def lose(api, clock, cards_home=1, **options):
    game = factories.ranked_game(api.player, **options)
    factories.play(game, [*EASY_WIN[:cards_home], "R"])
    clock.shift(timedelta(minutes=1))
    return {"id": game.public_id}


def news(api, game):
    return api.get(f"games/{game['id']}/news/").json()["news"]


def trophies(api):
    return {trophy["key"]: trophy for trophy in api.get("trophies/").json()["results"]}


def earned(api):
    """Each trophy's game, by its key."""
    return {key: trophy["game"] for key, trophy in trophies(api).items() if trophy["earned_at"]}
