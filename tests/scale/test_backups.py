import sqlite3
import zipfile
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from klondike_site.data_folder import occupy
from tests.backends import SQLITE, new_site, wait_until
from tests.scale.crowd import Crowd
from tests.server import DATABASE, Server, first_start
from tests.shared import once

pytestmark = pytest.mark.slow

BOARDS = ["daily/today/?draw=1", "daily/today/?draw=3", "scores/?period=all", "streaks/"]


def boards(client):
    return [client.get(f"leaderboards/{board}").json() for board in BOARDS]


def puzzles(client):
    waiting = [client.post(f"puzzles/{way}/").json() for way in ("next", "streak")]
    return [client.get("puzzles/").json(), client.get("puzzles/daily/").json(), *waiting]


def shared_table(first, second):
    """The route of a table that one has left, and the game of the other, who plays on."""
    room = first.post("races/", json={"format": "double", "seconds": 3600}).json()
    route = f"races/{room['code']}/"
    second.post(f"{route}join/").raise_for_status()
    first.post(f"{route}start/").raise_for_status()
    wait_until(lambda: first.get(route).json()["game"])
    first.play({"id": first.get(route).json()["game"], "seq": 0}, "D", "R")
    game = {"id": second.get(route).json()["game"], "seq": 0}
    second.play(game, "D")
    return f"{route}table/", game


def succeed(server, *command):
    result = server.run(*command)
    assert result.returncode == 0, result.stderr


def test_a_backup_under_load_moves_to_postgresql_and_back(solver, backends, tmp_path):
    with Server(tmp_path / "first", **SQLITE).running() as first:
        players = [first.account(name) for name in ("ann", "bob")]
        for player, moves in zip(players, (["R"], ["D", "D", "R"]), strict=True):
            for draw in (1, 3):
                player.play(player.post("daily/today/games/", json={"draw": draw}).json(), *moves)
        for way in ("next", "streak"):
            missed = players[0].post(f"puzzles/{way}/").json()["id"]
            players[0].post(f"puzzles/{missed}/attempts/", json={"moves": []}).raise_for_status()
        expected_puzzles = puzzles(players[0])
        assert expected_puzzles[0]["attempted"] == 2
        first.shell("Provider.objects.create(name='Acme'); Settings(logo=bytes([0, 255])).save()")
        expected = boards(players[0])
        assert [len(board["results"]) for board in expected[:2]] == [2, 2]
        table, seated = shared_table(*players)
        expected_table = players[0].get(table).json()
        with Crowd.on(first).playing() as crowd:
            saved = crowd[0].acknowledged
            succeed(first, "backup", tmp_path / "first.zip")

    empty = new_site(*(backend.url for backend in backends))
    for source, name, env in (("first", "second", empty), ("second", "third", SQLITE)):
        server = Server(tmp_path / name, **env)
        succeed(server, "restore", tmp_path / f"{source}.zip")
        server.verify()
        for secret in ("secret-key", "daily-secret"):
            assert (server.folder / secret).read_text() == (first.folder / secret).read_text()
        own = "print(Provider.objects.get(), list(bytes(Settings.objects.get().logo)))"
        assert server.shell(own) == "Acme [0, 255]\n"
        size = "print(sum(Tally.objects.filter(level=0).values_list('count', flat=True)))"
        assert server.shell(size) == first.shell("print(Standing.objects.count())")
        with server.running():
            assert boards(players[0].on(server)) == expected
            assert puzzles(players[0].on(server)) == expected_puzzles
            at_table = players[1].on(server)
            assert at_table.get(table).json() == expected_table
            at_table.play(at_table.game(seated), "D")
            expected_table = at_table.get(table).json()
            returning = crowd[0].client.on(server)
            game = returning.game(crowd[0].game)
            assert game["seq"] >= saved
            returning.play(game, "D")
            with Crowd.on(server, size=4).playing():
                succeed(server, "backup", tmp_path / f"{name}.zip")


def test_a_restored_site_reuses_no_deleted_players_id(site, tmp_path):
    first = Server(tmp_path / "first", **SQLITE)
    first.copy_from(once("site", first_start))
    first.shell("Player.objects.create_user('ann'); Player.objects.create(pk=500).delete()")
    succeed(first, "backup", tmp_path / "first.zip")
    second = Server(tmp_path / "second", **site())
    succeed(second, "restore", tmp_path / "first.zip")
    succeed(second, "backup", tmp_path / "second.zip")
    third = Server(tmp_path / "third", **SQLITE)
    succeed(third, "restore", tmp_path / "second.zip")
    for server in (second, third):
        assert server.shell("print(Player.objects.create_user('bob').pk)") == "501\n"


def test_a_restore_never_replaces_players_nor_a_backup_a_file(server, tmp_path):
    server.guest()
    (tmp_path / "taken.zip").write_text("precious")
    assert "exists already" in server.run("backup", tmp_path / "taken.zip").stderr
    assert "has players" in server.run("restore", tmp_path / "taken.zip").stderr
    assert (tmp_path / "taken.zip").read_text() == "precious"


def test_a_backup_holds_nothing_that_was_deleted(tmp_path):
    server = Server(tmp_path, **SQLITE)
    server.copy_from(once("site", first_start))
    with closing(sqlite3.connect(tmp_path / DATABASE, isolation_level=None)) as database:
        database.execute("PRAGMA secure_delete = OFF")  # SQLite's default, though not Debian's
        database.execute("INSERT INTO django_session VALUES ('key', ?, '')", ["private" * 5000])
        database.execute("DELETE FROM django_session")
    succeed(server, "backup", tmp_path / "site.zip")
    assert zipfile.ZipFile(tmp_path / "site.zip").read(DATABASE).count(b"private" * 2) == 0


def test_a_restore_that_fails_on_the_secrets_can_be_run_again(server, tmp_path):
    server.guest()
    succeed(server, "backup", tmp_path / "site.zip")
    target = Server(tmp_path / "new", **SQLITE)
    (obstacle := target.folder / "daily-secret").mkdir(parents=True)
    secret = {"KLONDIKE_DAILY_SECRET": (server.folder / "daily-secret").read_text()}
    assert target.run("restore", tmp_path / "site.zip", env=target.env | secret).returncode == 1
    obstacle.rmdir()
    succeed(target, "restore", tmp_path / "site.zip")


def from_the_future():
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE django_migrations AS SELECT 'games' app, '9999_next' name")
        return database.serialize()


@pytest.mark.parametrize(
    "database",
    [None, b"", b"not a database" * 100, from_the_future()],
    ids=["missing", "empty", "damaged", "later"],
)
def test_what_cannot_be_restored_whole_is_refused(db, settings, tmp_path, database):
    settings.DATA_DIR = tmp_path
    with zipfile.ZipFile(tmp_path / "bad.zip", "w") as zipped:
        for name in ("secret-key", "daily-secret"):
            zipped.writestr(name, "x" * 64)
        if database is not None:
            zipped.writestr("klondike.sqlite3", database)
    with pytest.raises(CommandError, match="as a backup"):
        call_command("restore", tmp_path / "bad.zip")
    assert not (tmp_path / "secret-key").exists()


def test_a_restore_that_would_strand_guests_is_refused(db, settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    with zipfile.ZipFile(tmp_path / "site.zip", "w", zipfile.ZIP_DEFLATED) as zipped:
        for name in ("secret-key", "daily-secret"):
            zipped.writestr(name, "x" * 64)
    with occupy(tmp_path), pytest.raises(CommandError, match="Stop it"):
        call_command("restore", tmp_path / "site.zip")
    monkeypatch.setenv("KLONDIKE_SECRET_KEY", "y" * 64)
    with pytest.raises(CommandError, match="KLONDIKE_SECRET_KEY is not the backup's"):
        call_command("restore", tmp_path / "site.zip")


def test_a_damaged_zip_is_refused(db, tmp_path):
    with zipfile.ZipFile(tmp_path / "site.zip", "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("secret-key", "x" * 64)
    whole = (tmp_path / "site.zip").read_bytes()
    (tmp_path / "site.zip").write_bytes(whole[:40] + b"\xff" * 4 + whole[44:])
    with pytest.raises(CommandError, match="as a backup"):
        call_command("restore", tmp_path / "site.zip")
