"""What each release stored still opens, and what its clients sent is still answered alike."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.client import PASSWORD
from tests.releases.exchanges import make
from tests.server import Server, Visitor

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/site.sql"))
# Of these only the type is held: wording, the time of asking, and what is made afresh each time.
FREE = {"message", "now", "next_at"}
FRESH = {"id", "code", "token", "commitment", "ms"}
FRESH |= {"clock_at", "created_at", "starts_at", "ends_at", "changed_at", "slug", "invite"}


def differences(then, now, free, path=""):
    """Fields may be added. None may go, or change its value."""
    if type(then) is not type(now) or (isinstance(then, list) and len(then) != len(now)):
        yield f"{path} was {then!r} and is {now!r}"
    elif isinstance(then, dict | list):
        for key in then if isinstance(then, dict) else range(len(then)):
            if isinstance(then, dict) and key not in now:
                yield f"{path}.{key} is gone"
            else:
                is_error = key == "code" and "message" in then
                held = free - {"code"} if is_error else free
                yield from differences(then[key], now[key], held, f"{path}.{key}")
    elif then != now and path.rpartition(".")[2] not in free:
        yield f"{path} was {then!r} and is {now!r}"


def form_of(value):
    """Its fields and their types, with one item for each list."""
    if isinstance(value, dict):
        return {key: form_of(each) for key, each in value.items()}
    return [form_of(each) for each in value[:1]] if isinstance(value, list) else type(value)


def backup_of(release, folder):
    with closing(sqlite3.connect(folder / "stored")) as database:
        database.executescript((release / "site.sql").read_text())
    with ZipFile(folder / "backup.zip", "w") as backup:
        backup.write(folder / "stored", "klondike.sqlite3")
        for name in ("secret-key", "daily-secret"):
            backup.writestr(name, "not a secret " * 5)
    return folder / "backup.zip"


@pytest.mark.slow
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_release_is_still_served(solver, tmp_path, release):
    server = Server(tmp_path / "data")
    restored = server.run("restore", backup_of(release, tmp_path))  # which migrates it
    assert restored.returncode == 0, restored.stderr
    with server.running():
        renamed = {}
        for line in (release / "exchanges.jsonl").read_text().splitlines():
            exchange = json.loads(line)
            for old, new in renamed.items():
                exchange["request"] = exchange["request"].replace(old, new)
            then, now = exchange["answer"], make(server, exchange)
            if exchange["request"].endswith("/analysis/"):  # the coach's opinion, which improves
                then, now = ({**each, "body": form_of(each["body"])} for each in (then, now))
            free = FREE if exchange["stored"] else FREE | FRESH
            assert list(differences(then, now, free)) == [], exchange["request"]
            for name in ("id", "code"):
                if then.get("status") == 201 and name in then["body"]:
                    renamed[then["body"][name]] = now["body"][name]

        visitor = Visitor(server)
        visitor.submit("/accounts/login/", login="ann", password=PASSWORD)
        assert visitor.get("/accounts/download/").json()["account"]["preferences"] == {
            "felt": "blue"
        }
    server.verify()


@pytest.mark.parametrize("now", [{"rank": 2}, {"rank": "1"}, {"place": 1}])
def test_a_changed_answer_would_be_noticed(now):
    assert list(differences({"me": [{"rank": 1}]}, {"me": [now]}, FREE))
