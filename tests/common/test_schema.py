import re
import subprocess
import sys

import pytest
from django.core.management import call_command
from drf_spectacular.generators import SchemaGenerator

from games.urls import api_routes as urlpatterns
from klondike_site import api_schema
from tests.decks import EASY, EASY_WIN
from tests.marks import full, slow
from tests.server import PATIENCE, ROOT, Server

pytestmark = pytest.mark.sqlite_is_enough

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
    "negative_data_rejection",
    "unsupported_method",
]


@pytest.mark.slow
def test_the_schema_is_valid_and_leaves_no_route_out(server, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema")
    paths = server.get("/api/schema/").json()["paths"]
    assert len(paths) == len(urlpatterns)


def test_the_schema_is_made_once_whatever_is_asked_for(client, db, monkeypatch):
    made, make = [], SchemaGenerator.get_schema
    monkeypatch.setattr(
        SchemaGenerator, "get_schema", lambda *args, **kw: made.append(1) or make(*args, **kw)
    )
    api_schema._document.cache_clear()
    first = client.get("/api/schema/?lang=de&version=7", headers={"Accept-Language": "de"})
    assert first.json()["info"]["version"] == "1"
    assert client.get("/api/schema/?lang=xx").content == first.content
    assert len(made) == 1


@pytest.fixture
def unlimited_server(tmp_path, solver):
    running = Server(tmp_path, KLONDIKE_RATE_LIMITS="off").start()
    yield running
    running.stop()


@pytest.mark.database
@pytest.mark.parametrize("phases", [slow("fuzzing"), full("coverage,fuzzing")])
def test_schemathesis_finds_no_fault(unlimited_server, tmp_path, phases):
    """Random ids would only ever meet 404, so it is given real ones to go with its own."""
    server = unlimited_server
    player = server.account("fuzzer")
    attempt = player.post("daily/today/games/").json()
    player.play(attempt, "D", "R")
    won, lost = player.new_game(deck=EASY), player.new_game(deck=EASY)
    player.play(won, *EASY_WIN)
    player.play(lost, "D", "R")
    ids = [game["id"] for game in (attempt, won, lost, player.new_game(deal="winnable"))]
    real = {"game_id": ids, "day": ["today", "2026-01-01"], "name": ["fuzzer"]}
    real["code"] = [
        player.post("races/", json=body).json()["code"] for body in ({}, {"against": "bot"})
    ]
    config = [f"dictionaries.{name}.values = {values}" for name, values in real.items()]
    config += [
        f'parameters."path.{name}" = {{dictionary = "{name}", probability = 0.8}}' for name in real
    ]
    (tmp_path / "schemathesis.toml").write_text("\n".join(config))
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/api/schema/"]
    command += ["--header", f"Authorization: {player.authorization['Authorization']}"]
    command += ["--checks", ",".join(CHECKS), "--phases", phases]
    command += ["--max-examples", "8", "--seed", "1", "--no-color", "--request-timeout", "60"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    assert re.search(r"\b\d{3,} generated", result.stdout), result.stdout
    assert server.log.read_text() == ""


def test_the_bot_in_the_docs_plays_a_game(warm_server):
    [source, _] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/bot.md").read_text(), re.DOTALL)
    player = warm_server.account("docs-bot")
    token = player.authorization["Authorization"].split()[1]
    command = [sys.executable, "-c", source, warm_server.url, token]
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == 0, result.stderr
    [game] = player.get("games/").json()["results"]
    assert game["status"] != "playing"
    assert game["moves"] > 20
    assert f"/replays/{game['id']}/" in result.stdout


def test_the_api_browser_links_home_and_cites_only_what_a_visitor_can_open(server):
    assert '<a href="/">' in server.get("/api/docs/").text
    schema = server.get("/api/schema/").text
    assert re.findall(r"[\w/]+\.(?:md|py)\b", schema) == []
    links = re.findall(r"\]\((.*?)\)", schema)
    assert {server.get(link, follow_redirects=True).status_code for link in links} == {200}
