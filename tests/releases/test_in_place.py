"""Runs release 0.1.0 itself, from git, and then this version on its data."""

import subprocess
import sys

import pytest

from tests.backends import chosen_site
from tests.decks import EASY, EASY_WIN, OPENING
from tests.server import NO_SOLVER, PASSWORD, ROOT, Client, Server, Visitor

RELEASE = "3eabd7a"
NAMES = ["Ian", "lan", "admin"]  # two look alike, and one is now reserved
DAILIES = f"""
import datetime
for ahead in (0, 1):
    day = datetime.datetime.now(datetime.UTC).date() + datetime.timedelta(ahead)
    Daily.objects.create(day=day, draw=1, difficulty="easy", deck={EASY!r}, line="")
"""


class Released(Server):
    def command(self, *arguments):
        return [sys.executable, str(self.root / "manage.py"), *arguments]


@pytest.fixture
def released(tmp_path):
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("This checkout has no history.")
    server = Released(tmp_path / "data", **chosen_site(), **NO_SOLVER, KLONDIKE_SPARE_DEALS="0")
    server.root = tmp_path
    server.env.pop("COVERAGE_PROCESS_START", None)  # or the old code would count in the report
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=tmp_path, check=True)
    server.folder.mkdir()
    return server


def record(server, players, day):
    """What must not change."""
    boards = [server.get(f"/api/v1/leaderboards/{b}/").json() for b in (f"daily/{day}", "streaks")]
    ranks = [[(row["rank"], row["player"]) for row in board["results"]] for board in boards]
    fields = ("id", "status", "ranked", "seq", "score", "board")
    lists = [player.on(server).get("games/").json()["results"] for player in players]
    return ranks, [[[game[field] for field in fields] for game in games] for games in lists]


@pytest.mark.slow
def test_games_names_tokens_sessions_and_ranks_outlive_the_upgrade(released):
    released.launch()
    try:
        assert released.get("/service-worker.js").status_code == 404  # so it is the old code
        released.shell(DAILIES)
        day = released.get("/api/v1/daily/today/").json()["date"]
        *browsers, guest = (Visitor(released) for _ in range(len(NAMES) + 1))
        guest.submit("/guest/")
        players = [released.guest()]
        for extra, (name, browser) in enumerate(zip(NAMES, browsers, strict=True)):
            browser.sign_up(name)
            players.append(player := Client(released, browser.new_token()))
            daily = player.post(f"daily/{day}/games/", json={"draw": 1}).json()
            player.play(daily, *([*EASY_WIN[: 3 - extra], "R"] if extra else EASY_WIN))
        for player in players:
            player.play(player.new_game(deck=OPENING), "AH>F", "D")
        before = record(released, players, day)
    finally:
        released.stop()
    assert before[0][0] == [(1, "Ian"), (2, "lan"), (3, "admin")]

    server = Server(released.folder, **released.env)
    server.port = released.port
    server.launch()
    try:
        assert record(server, players, day) == before
        assert guest.get("/api/v1/games/").status_code == 200
        for name, browser in zip(NAMES, browsers, strict=True):
            assert f"<bdi>{name}</bdi>" in browser.get("/accounts/").text
            assert server.get(f"/api/v1/players/{name}/").json()["name"] == name
            login = Visitor(server).submit("/accounts/login/", login=name, password=PASSWORD)
            assert login.is_redirect
        taken = Visitor(server).submit("/accounts/signup/", username="1an", password1=PASSWORD)
        assert "looks too much like" in taken.text
    finally:
        server.stop()
    server.verify()
