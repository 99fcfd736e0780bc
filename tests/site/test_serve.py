import stat

from accounts.models import Player
from tests.server import Server, Visitor


def test_it_serves_with_debug_off_and_a_private_secret(server):
    assert server.get("/healthz").status_code == 200
    missing = server.get("/nowhere/")
    assert (missing.status_code, "Back to the table" in missing.text) == (404, True)
    assert stat.S_IMODE((server.folder / "secret-key").stat().st_mode) == 0o600


def test_a_port_in_use_is_explained(server):
    second = server.run("serve", "--port", str(server.port))
    assert second.returncode == 1
    assert "Choose another --port" in second.stderr


def test_a_data_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    result = Server(tmp_path / "file" / "data").run("serve")
    assert result.returncode == 1
    assert "Set KLONDIKE_DATA_DIR" in result.stderr
    assert "Traceback" not in result.stderr


def test_a_page_view_makes_no_player(client, db):
    assert client.get("/").status_code == client.get("/rules/").status_code == 200
    assert client.get("/guest/").status_code == 405
    assert not Player.objects.exists()


def test_a_download_streams_whole(server):
    visitor = Visitor(server)
    visitor.submit("/accounts/signup/", username="hoarder", password1="a long enough phrase")
    visitor.post("/api/v1/games/", headers={"X-CSRFToken": visitor.cookies["klondike_csrf"]})
    assert len(visitor.get("/accounts/download/").json()["games"]) == 1
