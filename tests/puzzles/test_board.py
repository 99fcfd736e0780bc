"""The puzzles' leaderboard, whose rows have no game."""

from datetime import timedelta

import pytest
from django.db import transaction

from accounts.signals import guest_logged_in, guest_signed_up
from games.models import Puzzler
from games.moderation.services.rulings import set_banned
from games.puzzles.chores import drop_idle_puzzle_ratings
from games.puzzles.services.listing import update_board
from games.rankings.services import standings
from tests.client import Api
from tests.puzzles.solving import WRONG, attempt, deal

PAGE = "/leaderboards/puzzles/"


@transaction.atomic
def rate(api, rating, attempts=15, **fields):
    Puzzler.objects.create(player=api.player, rating=rating, sigma=60, attempts=attempts, **fields)
    update_board(api.player.pk)
    return api


def shown(path=PAGE, viewer=None):
    page = (viewer or Api()).client.get(path).text
    return [name for name in ("ann", "bob", "cat") if f"/players/{name}/" in page]


def test_rows_are_as_on_the_ladder_and_pages_leave_out_the_provisional_and_programs(account):
    ann, bob = rate(account("ann"), 1200), rate(account("bob"), 1500, attempts=14)
    rate(account("cat"), 2500, via_api=True)
    assert ann.board("puzzles", "rating") == [(1, "cat", 2500), (2, "bob", 1500), (3, "ann", 1200)]
    assert ann.get("leaderboards/puzzles/", via_api="false", provisional="false").json()["me"] == {
        **{"rank": 1, "player": "ann", "bot": False, "via_api": False},
        **dict.fromkeys(("game", "won", "home", "score", "ms", "moves")),
        **{"rating": 1200, "provisional": False, "idle": False},
    }
    assert shown() == shown("/embed/puzzles/") == ["ann"]
    page = bob.client.get(PAGE).text
    assert "Your rating: 1500?" in page
    assert "a program solves any puzzle at once" in page


def test_a_rated_attempt_moves_the_row_and_a_guests_comes_along_at_login(account, api, few_puzzles):
    ann = account("ann")
    first = attempt(ann, deal(ann))["rating"]
    assert ann.board("puzzles", "rating", "provisional") == [(1, "ann", first, True)]
    *_, theirs = (attempt(api, deal(api), WRONG)["rating"] for _ in range(2))
    assert ann.board("puzzles", "rating") == [(1, "ann", first)]
    with transaction.atomic():
        guest_logged_in.send(None, guest=api.player, account=ann.player)
    assert ann.board("puzzles", "rating") == [(1, "ann", theirs)]


@pytest.mark.slow
def test_a_row_comes_with_an_account_goes_with_a_ban_and_survives_a_rebuild(api, account):
    root = account("root", is_superuser=True).player
    assert rate(api, 1300).board("puzzles") == []
    api.player.is_guest, api.player.username = False, "ann"
    api.player.save()
    guest_signed_up.send(None, player=api.player)
    assert shown() == ["ann"]
    standings.rebuild(api.player)
    assert shown() == ["ann"]
    set_banned(api.player, root, "Rude", banned=True)
    assert Api().board("puzzles") == []
    set_banned(api.player, root, "Sorry", banned=False)
    assert shown() == ["ann"]


@pytest.mark.slow
def test_an_idle_rating_leaves_the_page_but_not_a_clubs(account, clock):
    ann, _ = rate(account("ann"), 1200), rate(account("bob"), 1500)
    slug = ann.post("clubs/", {"name": "Solvers"}).json()["slug"]
    assert ann.board("puzzles", club=slug) == [(1, "ann")]
    clock.shift(timedelta(days=30))
    drop_idle_puzzle_ratings()
    assert (shown(), shown(f"{PAGE}?idle=true")) == ([], ["ann", "bob"])
    ann = Api(ann.player)
    assert "no rated puzzle for 30 days" in ann.client.get(PAGE).text
    assert "<td>1200</td>" in ann.client.get(f"/clubs/{slug}/").text
