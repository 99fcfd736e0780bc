"""What a mode decides holds on every route. tests/new_feature/ has a whole feature."""

from datetime import timedelta

import pytest

from games.common.errors import ForbiddenError
from games.engine import Action, IllegalMoveError, Rules, Status, parse_deck
from games.models import Game, Source
from games.models.mode import MODES, GamePage, Mode, Terms, register
from games.play.services.deals import Deal, start_game
from games.play.services.endings import end_timed_games
from games.rankings.board import MOVES, BestGameBoard
from games.rankings.queries.leaderboards import page_of
from games.rankings.schemas import leaderboard_view
from games.rankings.services.voiding import set_voided
from tests.client import Api, refusal
from tests.decks import EASY, EASY_WIN


class FewestMoves(BestGameBoard):
    columns = (MOVES,)

    def merit(self, game):
        return -game.moves


FEWEST_MOVES = FewestMoves("fewest-moves")


class Sprint(Mode):
    """Five minutes, with no undo, hint or program. The cards stay secret for an hour."""

    kind = "sprint"
    name = "Sprint"

    def __init__(self):
        self.ended = []

    def terms(self, game):
        start = game.created_at
        deadline, secret_until = start + timedelta(minutes=5), start + timedelta(hours=1)
        return Terms(ranked=True, clock_at=start, deadline=deadline, secret_until=secret_until)

    def page(self, game):
        return GamePage("daily/game.html", "/me/")

    def check_move(self, game, state, move, via_api):
        if via_api:
            raise ForbiddenError("A sprint is for people.")
        if move is Action.UNDO:
            raise IllegalMoveError("A sprint has no undo.")

    def hint_refusal(self, game):
        return "A sprint has no hints."

    def boards(self, game):
        return [FEWEST_MOVES] if game.ranked and game.status == Status.WON else []

    def on_end(self, games):
        self.ended += [game.status for game in games]


@pytest.fixture(autouse=True)
def sprint(clock):
    register(Sprint)
    yield MODES["sprint"]
    MODES.pop("sprint", None)


def start(client):
    deal = Deal(Source.RANDOM, parse_deck(EASY))
    game = start_game(Game(player=client.player, kind="sprint"), Rules(), deal)
    return client.game({"id": game.public_id})


def board():
    rows = leaderboard_view(page_of(FEWEST_MOVES, 1, None), None).results
    return [(row.rank, row.player, row.moves) for row in rows]


def test_it_is_played_to_its_own_board(account, sprint):
    ann, bob = account("ann"), account("bob")
    ann.play(start(ann), "D", "D", *EASY_WIN)
    bob.play(start(bob), "D", *EASY_WIN)
    assert board() == [(1, "bob", 53), (2, "ann", 54)]
    best = ann.play(start(ann), *EASY_WIN)
    assert board() == [(1, "ann", 52), (2, "bob", 53)]
    assert (best["kind"], sprint.ended, ann.board("scores")) == ("sprint", ["won"] * 3, [])

    set_voided(Game.objects.get(public_id=best["id"]), bob.player, "A test", voided=True)
    assert board() == [(1, "bob", 53), (2, "ann", 54)]


def test_its_guards_hold_on_every_route(account, new_api):
    ann = account("ann")
    game, program = ann.play(start(ann), "D"), new_api(ann.player)
    assert ann.move(game, 2, "U").json()["message"] == "A sprint has no undo."
    assert ann.post(f"games/{game['id']}/hint/").json()["message"] == "A sprint has no hints."
    assert not game["allows_hints"]
    assert refusal(program.move(game, 2, "R")) == (403, "forbidden")
    assert refusal(program.post("games/", {"replaces": game["id"]})) == (403, "forbidden")
    assert ann.get("games/").json()["results"] == [game]


def test_its_clock_secrecy_and_pages(account, clock, sprint):
    ann = account("ann")
    game = start(ann)
    assert 'data-title="Sprint"' in ann.client.get(f"/games/{game['id']}/").text
    clock.shift(timedelta(minutes=5))
    end_timed_games()
    assert (ann.game(game)["ms"], sprint.ended) == (300_000, ["lost"])
    assert ann.client.get(f"/games/{game['id']}/").url == "/me/"
    assert "Sprint · Draw 1" in ann.client.get("/players/ann/").text
    assert Api().get(f"games/{game['id']}/replay/").status_code == 404
    clock.shift(timedelta(minutes=55))
    assert Api().get(f"games/{game['id']}/replay/").json()["deck"] == EASY


def test_its_games_outlive_it(account, clock):
    ann = account("ann")
    game = start(ann)
    del MODES["sprint"]
    clock.shift(timedelta(minutes=5))
    end_timed_games()
    [listed] = ann.get("games/").json()["results"]
    assert (listed["id"], listed["kind"], listed["status"]) == (game["id"], "sprint", "lost")
    assert "Game · Draw 1" in ann.client.get("/players/ann/").text
