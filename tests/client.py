import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from django.test import Client

from games.models import Game
from tests import factories
from tests.decks import EASY_WIN
from tests.server import PASSWORD as PASSWORD


class Api:
    """Calls the REST routes in this process, by token or, given none, by session."""

    def __init__(self, player=None, token=None):
        self.player, self.token = player, token
        self.client = Client(headers={"Authorization": f"Token {token}"} if token else {})
        if player and not token:
            self.client.force_login(player)

    def get(self, route, **query):
        return self.client.get(f"/api/v1/{route}", query or None)

    def page_data(self, name, path="/"):
        """The JSON that a page carries for its script."""
        page = self.client.get(path).text
        return json.loads(re.search(f'id="{name}"[^>]*>(.*?)</script>', page)[1])

    def post(self, route, body=None):
        return self.client.post(f"/api/v1/{route}", body or {}, content_type="application/json")

    def put(self, route, body=None):
        return self.client.put(f"/api/v1/{route}", body or {}, content_type="application/json")

    def patch(self, route, body=None):
        return self.client.patch(f"/api/v1/{route}", body or {}, content_type="application/json")

    def delete(self, route):
        return self.client.delete(f"/api/v1/{route}")

    def new_game(self, **options):
        response = self.post("games/", options)
        assert response.status_code == 201, response.content
        return response.json()

    def start_daily(self, day="today", draw=1):
        return self.post(f"daily/{day}/games/", {"draw": draw}).json()

    def win_daily(self, day="today", draw=1):
        return self.play(self.start_daily(day, draw), *EASY_WIN)

    def ladder(self, draw=1):
        return self.get("ladder/", draw=draw).json()

    def start_ladder(self, draw=1):
        """On the EASY deal, rated as the player is."""
        factories.stock_ladder(self.ladder(draw)["stake"]["deal_rating"], draw=draw)
        return self.post("ladder/games/", {"draw": draw}).json()

    def ranked_game(self, draw=1, scoring="standard"):
        return self.game({"id": factories.ranked_game(self.player, draw, scoring).public_id})

    def board(self, name="daily/today", *fields, **query):
        rows = self.get(f"leaderboards/{name}/", **query).json()["results"]
        return [tuple(row[field] for field in ("rank", "player", *fields)) for row in rows]

    def game(self, game):
        return self.get(f"games/{game['id']}/").json()

    def move(self, game, seq, move):
        return self.post(f"games/{game['id']}/moves/", {"seq": seq, "move": move})

    def play(self, game, *moves):
        """Sends only the last move as a request. Those before it are committed in one batch."""
        if earlier := moves[:-1]:
            stored = Game.objects.get(public_id=game["id"], seq=game["seq"])
            game = {**game, "seq": factories.play(stored, earlier, bool(self.token)).seq}
        return self.send_each(game, *moves[-1:])

    def send_each(self, game, *moves):
        for move in moves:
            response = self.move(game, game["seq"] + 1, str(move))
            assert response.status_code == 200, response.content
            game = response.json()
        return game


def refusal(response):
    assert set(response.json()) == {"code", "message"}
    return response.status_code, response.json()["code"]


def together(*calls):
    """Makes the calls at the same instant, each on a thread and connection of its own."""
    gate = threading.Barrier(len(calls))

    def run(call):
        gate.wait()
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
