import html
import re

import pytest

from tests.client import Api


def names(response):
    return re.findall(r'href="/players/(\w+)/"', response.text)


@pytest.fixture
def winners(account, clock):
    clients = [account(name) for name in ("ann", "bob", "cat")]
    for client in clients:
        client.win_daily()
    return clients


def test_it_is_the_same_for_everyone_and_touches_no_cookie(winners):
    winners[2].client.post("/language/", {"language": "de"})
    own, strangers = (
        each.client.get("/embed/daily/", headers={"Accept": "text/html"})
        for each in (winners[2], Api())
    )
    assert own.text == strangers.text
    assert names(own) == ["ann", "bob", "cat"]
    assert (own.cookies, "Cookie" in own["Vary"]) == ({}, False)
    assert "/replays/" not in own.text
    assert names(Api().client.get("/embed/streaks/?rows=2")) == ["ann", "bob"]


def test_a_boards_page_gives_an_iframe_of_that_board(winners, clock):
    def embedded(path):
        snippet = html.unescape(
            re.search('translate="no">([^<]*)</code>', Api().client.get(path).text)[1]
        )
        return html.unescape(re.fullmatch('<iframe src="([^"]*)".*</iframe>', snippet)[1])

    todays = embedded("/leaderboards/?page=1")
    assert names(Api().client.get(todays)) == ["ann", "bob", "cat"]
    assert names(Api().client.get(embedded("/leaderboards/?draw=3&via_api=true"))) == []
    clock.move_to("2026-06-11 00:00Z")
    assert names(Api().client.get(todays)) == []
    assert len(names(Api().client.get(embedded("/leaderboards/daily/2026-06-10/")))) == 3
    assert "<iframe" not in html.unescape(winners[0].client.get("/leaderboards/?following=1").text)


@pytest.mark.parametrize(
    ("path", "status"), [("weekly/", 404), ("daily/?rows=51", 400), ("daily/?day=2099-01-01", 404)]
)
def test_a_mistake_is_explained_inside_the_frame(db, path, status):
    response = Api().client.get(f"/embed/{path}")
    assert (response.status_code, response.get("X-Frame-Options")) == (status, None)
    assert re.search(r"</h1>\s*<p>\w", response.text)
