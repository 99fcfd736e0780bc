from games.engine import Rules, Status
from games.models import Game
from games.play.services.deals import random_deal, start_game
from games.play.services.endings import resign


def start_sprint(player):
    return start_game(Game(player=player, kind="sprint"), Rules(), random_deal())


def end_finished_sprints():
    for game in Game.objects.filter(kind="sprint", status=Status.PLAYING, moves__gte=3):
        resign(game)
