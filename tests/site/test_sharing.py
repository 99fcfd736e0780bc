import re

import httpx

from tests.client import Api
from tests.decks import EASY, EASY_WIN
from tests.server import PATIENCE


def preview(path):
    return dict(re.findall(r'property="og:(\w+)" content="(.*?)"', Api().client.get(path).text))


def test_shared_links_have_previews(no_daily_today, api):
    game = api.play(api.new_game(deck=EASY), *EASY_WIN)
    code = api.post("races/", {"name": '"Ann"'}).json()["code"]
    assert (
        preview("/daily/2026-06-09/?draw=3")["title"] == "The Klondike daily of 9 June 2026, draw 3"
    )
    assert preview(f"/race/{code}/")["description"].startswith("Join &quot;Ann&quot; on one deal")
    assert preview(f"/replays/{game['id']}/")["title"] == "A game of Klondike: won in 0:00"
    assert preview("/")["image"] == "http://testserver/static/img/preview.png"


def test_the_manifests_icons_are_served_at_their_sizes(server):
    with httpx.Client(base_url=server.url, timeout=PATIENCE) as browser:
        icons = browser.get("/manifest.json").json()["icons"]
        widths = [int.from_bytes(browser.get(icon["src"]).content[16:20]) for icon in icons]
    assert [f"{width}x{width}" for width in widths] == [icon["sizes"] for icon in icons] != []
