import json
import re

import httpx
import pytest

from tests.server import HTTP, NO_SOLVER, Server, largest_static_file
from tests.site.slow_readers import memory_for_slow_readers

PLAIN = {"Accept-Encoding": "identity"}


def test_a_large_file_arrives_whole_and_is_kept_for_ever(server):
    path, file = largest_static_file(server)
    for headers in (PLAIN, {"Accept-Encoding": "gzip"}):
        answer = server.get(path, headers=headers)
        assert answer.content == file.read_bytes()
        assert "immutable" in answer.headers["Cache-Control"]
    head = httpx.head(server.url + path, headers=PLAIN, **HTTP)
    assert (head.content, int(head.headers["Content-Length"])) == (b"", file.stat().st_size)


@pytest.mark.parametrize(
    ("asked", "status", "part"),
    [
        ("0-0", 206, slice(1)),
        ("10-65545", 206, slice(10, 65546)),  # exactly one chunk
        ("10-200000", 206, slice(10, 200_001)),
        ("-70000", 206, slice(-70_000, None)),
        ("99999999-", 416, slice(0)),
        ("nonsense", 200, slice(None)),
    ],
)
def test_a_range_of_a_file(server, asked, status, part):
    path, file = largest_static_file(server)
    with httpx.stream(
        "GET", server.url + path, headers=PLAIN | {"Range": f"bytes={asked}"}, **HTTP
    ) as answer:
        assert (answer.status_code, answer.read()) == (status, file.read_bytes()[part])


@pytest.mark.slow
def test_slow_readers_cost_little_memory_and_no_thread(server):
    grown, threads = memory_for_slow_readers(server, 60, seconds=0.5)
    assert grown < 60 * 512 * 1024
    assert threads < 10


def test_only_what_pages_use_is_served(server):
    names = json.loads((server.folder / "static/staticfiles.json").read_text())["paths"]
    assert [name for name in names if re.search(r"^(js|css)/|\.map$|redoc|select2", name)] == []
    assert server.get("/static/js/shell/page.js").status_code == 404
    for page in ("/", "/api/docs/"):
        for path in set(re.findall(r'"(/static/[^"]+)"', server.get(page).text)):
            answer = httpx.head(server.url + path, **HTTP)
            assert "immutable" in answer.headers["Cache-Control"], path


@pytest.mark.slow
def test_debug_serves_the_sources(tmp_path):
    with Server(tmp_path, KLONDIKE_DEBUG="on", **NO_SOLVER).running() as server:
        paths = set(re.findall(r'"(/static/[^"]+)"', server.get("/").text))
        assert {"/static/js/lib/dom.js", "/static/css/pages/table.css"} <= paths
        assert [path for path in paths if "bundles" in path] == []
        for path in ("js/lib/dom.js", "css/site.css", "admin/js/vendor/jquery/jquery.js"):
            assert server.get(f"/static/{path}").status_code == 200
