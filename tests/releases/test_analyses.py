"""An analysis that 0.2.0 stored is worked out again, and its solved mistakes stay solved."""

import pytest

from tests.client import PASSWORD
from tests.releases.exchanges import make
from tests.releases.test_releases import RELEASES, backup_of
from tests.server import Server, Visitor

GAME = "games/d72797281d06f6e642c2"  # zoe's, with a mistake at move 9
# She has solved that one, and one at move 3 that is no mistake now. One at move 5 is unsolved.
PRACTICE = """
    UPDATE games_mistake SET is_solved = 1;
    INSERT INTO games_mistake VALUES (2, 3, 'D', '4C>3', '["Old.", {}]', 0.9, 0.2, 1, 12);
    INSERT INTO games_mistake VALUES (3, 5, 'D', '4C>3', '["Old.", {}]', 0.9, 0.2, 0, 12);
"""


@pytest.mark.slow
def test_an_old_analysis_is_worked_out_again_and_keeps_what_was_solved(solver, tmp_path):
    [release] = (each for each in RELEASES if each.name == "0.2.0")
    (tmp_path / "site.sql").write_text((release / "site.sql").read_text() + PRACTICE)
    server = Server(tmp_path / "data")
    restored = server.run("restore", backup_of(tmp_path, tmp_path))  # which migrates it
    assert restored.returncode == 0, restored.stderr
    with server.running():
        zoe = Visitor(server)
        zoe.submit("/accounts/login/", login="Zoë さくら", password=PASSWORD)
        [old] = zoe.get("/accounts/download/").json()["account"]["analyses"]
        assert server.get(f"/api/v1/{GAME}/analysis/").status_code == 202
        found = make(server, {"request": f"GET {GAME}/analysis/", "as": None, "body": None})["body"]
        [new] = zoe.get("/accounts/download/").json()["account"]["analyses"]

    assert (old["version"], old["accuracy"], old["solved"]) == (1, 27.6, [3, 9])
    assert new == {"game": old["game"], "version": 2, "solved": [3, 9], **found}
    assert [(each["seq"], each["theme"]) for each in found["mistakes"]] == [
        (9, "wrong_twin"),
        (10, "gave_up"),
    ]
