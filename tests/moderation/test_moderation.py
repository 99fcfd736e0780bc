"""What reports, bans and rulings leave behind."""

import pytest

from accounts.models import Player
from games.models import Flag, Game, Ruling
from games.moderation.services.rulings import set_banned
from games.rankings.services.voiding import set_voided
from tests.client import PASSWORD, Api
from tests.decks import EASY_WIN
from tests.races.racing import room, running

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def root(account):
    return account("root", is_staff=True, is_superuser=True)


def test_a_second_report_reopens_a_closed_flag(root, account):
    game, bob = account("ann").win_daily(), account("bob")
    bob.post(f"games/{game['id']}/report/", {"note": "Too quick"})
    flag = Flag.objects.get(reporter=bob.player)
    root.client.post("/admin/games/flag/", {"action": "dismiss", "_selected_action": flag.pk})
    bob.post(f"games/{game['id']}/report/", {"note": "Look again"})
    assert Flag.objects.filter(reporter=bob.player, is_open=True).get().note == "Look again"


@pytest.fixture
def banned(root, account, clock, easy_deals):
    """A banned player's public game, a race that they ran, and a room that they are in."""
    rude, bob = account("RudeName"), account("bob")
    game = rude.play(rude.ranked_game(), *EASY_WIN)
    rude.win_daily()
    code, *games = running(clock, rude, bob)
    for player, each in zip((rude, bob), games, strict=True):
        player.play(each, "R")
    lobby = room(bob, rude)
    set_banned(rude.player, root.player, "The name", banned=True)
    return game["id"], code, lobby


def paths_that_name_them(*paths):
    answers = {path: Api().client.get(path) for path in paths}
    assert {answer.status_code for answer in answers.values()} == {200}
    return [path for path, answer in answers.items() if "RudeName" in answer.text]


def test_a_banned_name_is_in_no_replay_or_board(banned):
    game, *_ = banned
    paths = [f"/replays/{game}/", f"/api/v1/games/{game}/replay/", f"/challenge/{game}/", "/daily/"]
    for board in ("daily/2026-06-10", "scores", "streaks", "ratings"):
        paths += [f"/leaderboards/{board}/", f"/api/v1/leaderboards/{board}/"]
    assert paths_that_name_them(*paths) == []


def test_a_banned_name_is_in_no_race_but_for_operators(banned, root):
    _, code, lobby = banned
    paths = ["/race/", "/api/v1/races/", f"/race/{code}/replay/", "/players/bob/"]
    for each in (code, lobby):
        paths += [f"/race/{each}/", f"/api/v1/races/{each}/"]
    assert paths_that_name_them(*paths) == []
    assert "RudeName" in root.client.get("/admin/games/race/").text


def test_rulings_outlive_the_accounts_in_them(root, account):
    ann, moderator = account("ann", email="ann@example.org"), account("moderator")
    game = Game.objects.get(public_id=ann.win_daily()["id"])
    set_voided(game, moderator.player, "A script", voided=True)
    listing, warning = root.client.get("/admin/games/ruling/"), ann.client.get("/accounts/delete/")
    for each in (ann, moderator):
        each.client.post("/accounts/delete/", {"password": PASSWORD})
    assert Player.objects.get() == root.player
    ruling = Ruling.objects.get()
    for page in ("?q=ann", f"{ruling.pk}/change/"):
        text = root.client.get(f"/admin/games/ruling/{page}").text
        assert all(f"{name} (deleted)" in text for name in ("ann", game.public_id, "moderator"))
    assert "example.org" not in repr(Ruling.objects.values())
    assert ">ann</a>" in listing.text
    assert "keep their record" in warning.text
