"""Deals from other programs, links to deals, and a board on another site."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from playwright.sync_api import expect

from games.engine import WRITERS
from tests.browser.table import MOTION, phone
from tests.decks import EASY, EASY_WIN, OPENING
from tests.engine.test_formats import DATA, FIRST

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
LONG_NUMBER = "45304189071689859072"


def copied(table, button):
    button.click()
    expect(table.page.get_by_role("button", name="copied")).to_be_visible()
    return table.page.evaluate("navigator.clipboard.readText()")


def deal_from_file(table, path):
    with table.page.expect_file_chooser() as chooser:
        table.button("Open a file").click()
    chooser.value.set_files(path)
    expect(table.page.locator("[name=deck]")).to_have_value(path.read_text())
    table.button("Deal").click()


@pytest.mark.slow
def test_a_long_number_is_dealt_and_shared_without_burying_a_game(new_table):
    sender, friend = new_table(**CLIPBOARD).start(OPENING), new_table(phone()).start(OPENING, "D")
    sender.more_options()
    sender.page.check("[name=deal][value=number]")
    sender.page.get_by_label("Deal number").fill(LONG_NUMBER)
    sender.button("Deal").click()
    expect(sender.page.locator("#new-error")).to_contain_text("1 to 2147483647")
    sender.forgive("400")
    sender.page.get_by_label("Numbered by").select_option("PySolFC")
    sender.button("Deal").click()
    expect(sender.page.locator("#new-dialog")).to_be_hidden()
    link = sender.share()
    under_way = friend.server_game()
    friend.page.goto(link)
    for table in (sender, friend):
        expect(table.page.locator("#deal-name")).to_have_text(f"PySolFC deal {LONG_NUMBER}")
        expect(table.card("3D")).to_be_visible()
    linked = friend.server_game()
    friend.reload()
    assert (friend.page.url, friend.server_game()["id"]) == (link, linked["id"])
    expect(friend.page.locator("#offer")).to_contain_text("another game under way")
    friend.page.goto("/")
    expect(friend.card("5D")).to_be_visible()
    assert friend.page.request.get(f"/api/v1/games/{under_way['id']}/").json()["seq"] == 1


@pytest.mark.slow
def test_a_file_is_played_and_its_replay_gives_each_format(new_table):
    table = new_table(**CLIPBOARD).start(OPENING)
    table.more_options()
    table.page.get_by_label("Typed").check()
    deal_from_file(table, DATA / "formats/digits.txt")
    expect(table.page.locator("#new-error")).to_contain_text("That is 2 deals")
    deal_from_file(table, DATA / "formats/first.solvitaire.json")
    table.forgive("400")
    expect(table.card("KD")).to_be_visible()
    table.send(game := table.server_game(), "D", "R")
    table.page.goto(f"/replays/{game['id']}/")
    table.page.get_by_text("take it to another program").click()
    board = table.page.get_by_role("group", name="A PySol board")
    assert copied(table, board.get_by_role("button")) == WRITERS["pysol"](FIRST)
    with table.page.expect_download() as saved:
        board.get_by_role("link", name="Save").click()
    assert saved.value.path().read_text() == WRITERS["pysol"](FIRST) + "\n"
    table.page.goto(table.page.locator(".copyable code").first.inner_text())
    expect(table.page.locator("#offer")).to_contain_text("You have played this deal.")
    expect(table.page.locator("#moves")).to_have_text("1")
    assert table.server_game()["id"] == game["id"]
    table.button("Play it again").click()
    expect(table.page.locator("#moves")).to_have_text("0")
    expect(table.page.locator("#offer")).to_be_empty()


@pytest.mark.slow
def test_a_link_that_was_won_shows_the_win(new_table):
    table = new_table(**MOTION).start(OPENING)
    table.send(table.post("/api/v1/games/", deck=EASY).json(), *EASY_WIN)
    table.page.goto(f"/deals/{EASY.replace(' ', '')}/")
    expect(table.page.locator("#offer")).to_contain_text("You have won this deal.")
    expect(table.page.locator("#score")).to_have_text("745")
    table.page.keyboard.press("s")
    expect(table.page.locator("#offer")).to_contain_text("You have won this deal.")


@pytest.fixture
def other_site(server):
    """A page on another origin, which frames a board and then a page that refuses."""

    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            for path in ("embed/daily", "leaderboards"):
                self.wfile.write(f'<iframe src="{server.url}/{path}/"></iframe>'.encode())

    with HTTPServer(("127.0.0.1", 0), Page) as site:
        threading.Thread(target=site.serve_forever).start()
        yield f"http://localhost:{site.server_port}/"
        site.shutdown()


@pytest.mark.slow
def test_another_site_can_frame_a_board_and_nothing_else(table, other_site):
    page = table.page
    page.clock.install()
    page.goto(other_site)
    board, refused = page.main_frame.child_frames
    expect(board.get_by_role("heading")).to_have_text("Daily challenge")
    assert refused.url.startswith("chrome-error:")
    table.forgive("frame-ancestors")
    board.evaluate("document.querySelector('h1').textContent = 'Stale'")
    page.clock.run_for(60_000)
    expect(board.get_by_role("heading")).to_have_text("Daily challenge")
    with page.context.expect_page() as opened:
        board.get_by_role("link", name="See the whole board").click()
    expect(opened.value.get_by_role("heading", name="Leaderboards")).to_be_visible()
