"""A feature needs one package, sprint/, and one line in settings.py."""

import sys
import time

import pytest

from tests.server import NO_SOLVER, PATIENCE, Server


class SprintServer(Server):
    def command(self, *arguments):
        """The `klondike` command would insist on the site's own settings."""
        return [sys.executable, "-m", "django", *arguments]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    settings = {"DJANGO_SETTINGS_MODULE": "tests.new_feature.settings"}
    with SprintServer(tmp_path_factory.mktemp("sprint"), **settings, **NO_SOLVER).running() as site:
        yield site
    assert site.log.read_text() == ""


def test_its_game_is_started_played_ended_by_its_job_and_ranked(site):
    ann = site.account("ann")
    game = ann.post("sprints/").json()
    assert (game["kind"], game["ranked"]) == ("sprint", True)
    assert "Sprints so far: 1" in site.get("/sprint/").text

    refused = ann.post(f"games/{game['id']}/moves/", json={"seq": 1, "move": "U"})
    assert (refused.status_code, refused.json()["message"]) == (403, "A sprint has no undo.")
    assert ann.get("leaderboards/sprints/").json()["results"] == []

    ann.play(game, "D", "D", "D")
    deadline = time.monotonic() + PATIENCE
    while ann.game(game)["status"] == "playing" and time.monotonic() < deadline:
        time.sleep(0.05)
    [row] = ann.get("leaderboards/sprints/").json()["results"]
    assert (row["rank"], row["player"], row["game"]) == (1, "ann", game["id"])
    for page in ("/leaderboards/sprints/", "/embed/sprints/"):
        assert 'href="/players/ann/"' in site.get(f"{page}?via_api=true").text


def test_its_page_marks_its_place_in_the_bar_and_in_the_sheet(site):
    assert site.get("/sprint/").text.count('<a href="/improve/" aria-current="page">') == 2


def test_it_joins_the_tabs_and_the_schema(site):
    page = site.get("/leaderboards/?draw=3").text
    assert '<a href="/leaderboards/sprints/?draw=3">Sprints</a>' in page
    paths = site.get("/api/schema/").json()["paths"]
    assert paths["/api/v1/sprints/"]["post"]["operationId"] == "start_sprint"
    board = paths["/api/v1/leaderboards/sprints/"]["get"]
    assert board["description"] == "Each account's best sprint."
