"""Watching: the room's screen for those who are not playing, the wall, and a table's replay."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.racing import as_guest
from tests.browser.table import MOTION, phone
from tests.browser.test_bad_day import Wire
from tests.decks import EASY, EASY_WIN

pytestmark = pytest.mark.slow

# Deals EASY to every seat, and skips the countdown.
START = """
from django.utils import timezone
from games.models import Source
from games.play.services.deals import Deal
from games.races.services import clock
race, now = Race.objects.get(code={code!r}), timezone.now()
deal = Deal(Source.RACE, tuple({deck!r}.split()))
clock.begin_countdown(race, *[deal] * (race.seats.count() if race.is_shared else 1))
Race.objects.filter(pk=race.pk).update(starts_at=now, due_at=now, call_off_at=None)
"""
SCREEN = """() => ({
  seats: [...document.querySelectorAll(".seat-view")].map((seat) => {
    const cards = [...seat.querySelectorAll(".small-card")];
    cards.sort((a, b) => a.style.zIndex - b.style.zIndex);
    const pile = (name) => cards.filter((card) => card.dataset.in === name);
    const columns = [..."1234567"].map((name) => pile(name).map((c) => c.dataset.face ?? null));
    return {columns, waste: pile("waste").at(-1)?.dataset.face ?? null, home: +seat.dataset.home};
  }),
  piles: [...document.querySelectorAll("[data-top]")].map((p) => [p.dataset.top, +p.dataset.owner]),
})"""

NOTE_FLIGHTS = """() => new MutationObserver(() => {
  window.hasFlown ||= Boolean(document.querySelector(".card-flight"));
}).observe(document.body, {childList: true})"""


class Room:
    """A running room of API clients, who are called Ann, Bob and so on."""

    def __init__(self, server, count=2, browser=None, **options):
        self.players = [server.guest() for _ in range(count)]
        host, *others = self.players
        self.code = host.post("races/", json={"name": "Ann", **options}).json()["code"]
        self.route, self.path = f"races/{self.code}/", f"/race/{self.code}/"
        for other, name in zip(others, ("Bob", "Cy", "Di"), strict=False):
            other.post(f"{self.route}join/", json={"name": name}).raise_for_status()
        if browser:
            as_guest(browser).post(f"/api/v1/{self.route}join/", name="Me")
        server.shell(START.format(code=self.code, deck=EASY))

    def play(self, seat, *moves):
        player = self.players[seat]
        player.play(player.game({"id": player.get(self.route).json()["game"]}), *moves)

    def cards(self):
        """What `SCREEN` should find."""
        table = self.players[0].get(f"{self.route}table/").json()
        seats = [
            {
                "columns": [[None] * pile["down"] + pile["up"] for pile in board["tableau"]],
                "waste": board["waste"][-1] if board["waste"] else None,
                "home": seat["home"],
            }
            for seat in table["seats"]
            for board in [seat["board"]]
        ]
        owners = (seats[-1] for seats in table["pile_seats"])
        return {"seats": seats, "piles": [*map(list, zip(table["piles"], owners, strict=True))]}


def seat(table, index):
    return table.page.locator(f".seat-view[data-seat='{index}']")


def assert_accessible(table):
    assert Axe().run(table.page).response["violations"] == []


@pytest.fixture
def table(new_table, easy_server):
    return new_table(at=easy_server)


def test_a_shared_table_is_watched_on_a_phone_and_a_wall_and_then_replayed(easy_server, new_table):
    room = Room(easy_server, 3, format="double")
    watcher, wall = new_table(phone(360, 640), at=easy_server, **MOTION), new_table(at=easy_server)
    page = watcher.page
    page.goto(room.path)
    wall.page.goto(f"{room.path}wall/")
    expect(page.locator("[data-face='AC']")).to_have_count(3)
    dealt = room.cards()
    assert page.evaluate(SCREEN) == dealt

    page.evaluate(NOTE_FLIGHTS)
    room.play(0, "AC>F", "D")
    page.wait_for_function("() => window.hasFlown")
    room.play(1, "2C>F", "AC>F")
    room.play(2, "R")
    for each in (watcher, wall):
        expect(seat(each, 2)).to_contain_text("Stopped")
        assert each.page.evaluate(SCREEN) == room.cards()
    expect(page.get_by_role("img", name="Shared pile 1: 2 of clubs, from Bob")).to_be_visible()
    expect(page.locator(".card-flight, .arriving")).to_have_count(0)
    expect(page.get_by_role("group", name="Bob")).to_contain_text("Column 2: 3 of clubs")
    for index in range(3):
        expect(seat(watcher, index)).to_be_in_viewport(ratio=1)
    assert_accessible(watcher)
    expect(page.locator("#watching-standing")).to_have_text("Bob is in the lead.")
    expect(wall.page.locator(".leads .seat-name")).to_have_text("Bob")

    room.play(0, "R")
    room.play(1, "R")
    expect(wall.page.locator("#podium li").first).to_contain_text("Bob")
    expect(wall.page.locator(".seat-view")).to_have_count(0)
    expect(wall.page.locator("#footnote")).to_contain_text("The most cards home wins.")
    page.click(f"#results [href='{room.path}replay/']")
    expect(page.locator(".seat-view")).to_have_count(3)
    scrubber = page.get_by_label("Move", exact=True)
    scrubber.press("End")
    assert page.evaluate(SCREEN) == room.cards()
    scrubber.press("Home")
    assert page.evaluate(SCREEN) == dealt
    watcher.button("Step forward").click()
    expect(page.locator("#caption")).to_have_text("Ann: Ace of clubs to its foundation")
    assert page.evaluate(SCREEN)["piles"] == [["AC", 0]]
    assert_accessible(watcher)
    page.wait_for_function("() => history.state?.step === 1")
    page.reload()
    expect(page.locator("#caption")).to_have_text("Ann: Ace of clubs to its foundation")
    page.click("#play")
    expect(page.locator("#caption")).to_have_text("Bob wins")
    assert page.evaluate(SCREEN) == room.cards()


def test_a_watcher_catches_up_after_a_lost_connection_and_a_reload(easy_server, table):
    room, wire, page = Room(easy_server, format="double"), Wire(table.page), table.page
    page.goto(room.path)
    expect(seat(table, 0).locator("[data-face='AC']")).to_be_visible()
    page.evaluate(NOTE_FLIGHTS)
    wire.cut(code=1012)
    expect(page.locator("#race-offline")).to_be_visible()
    room.play(0, "AC>F", "D")
    wire.is_up = True
    expect(seat(table, 0)).to_have_attribute("data-seq", "2")
    expect(page.locator("#race-offline")).to_be_hidden()
    assert page.evaluate(SCREEN) == room.cards()
    assert not page.evaluate("window.hasFlown")  # motion is reduced
    page.reload()
    expect(seat(table, 0)).to_have_attribute("data-seq", "2")
    assert page.evaluate(SCREEN) == room.cards()


def test_a_racer_gets_no_rivals_card_until_their_own_game_is_over(easy_server, table, new_table):
    room = Room(easy_server, browser=table, open_tables=True)
    page, watcher, frames = table.page, new_table(at=easy_server), []
    page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    page.goto(room.path)
    table.wait_for_deal()
    watcher.page.goto(room.path)
    room.play(0, *EASY_WIN)
    room.play(1, "AC>F", "2C>F")
    expect(seat(watcher, 1).locator("[data-face='3C']")).to_be_visible()
    expect(page.locator("#rivals li", has_text="Bob")).to_contain_text("2 home")
    assert "race" in {json.loads(frame)["type"] for frame in frames}
    assert not [frame for frame in frames if "3C" in frame]  # face down in this player's game
    expect(page.locator(".small-card")).to_have_count(0)

    table.button("Resign").click()
    table.button("Yes, resign").click()
    expect(page.locator("#watching-standing")).to_have_text("You are in place 3 of 3 for now.")
    expect(page.locator("#watching-title")).to_be_focused()
    expect(page.locator(".seat-name")).to_have_text(["Ann", "Bob"])
    room.play(1, "3C>F")
    expect(seat(table, 1).locator("[data-in='C'][data-face='3C']")).to_be_visible()


def test_closed_tables_stay_off_the_wall_even_in_a_finished_racers_browser(
    easy_server, table, new_table
):
    room = Room(easy_server, browser=table)
    watcher, sockets = new_table(at=easy_server), []
    watcher.page.goto(room.path)
    expect(watcher.page.locator("#watching-closed")).to_contain_text("host has not opened")
    expect(watcher.page.locator(".small-card")).to_have_count(0)

    game = table.page.request.get(f"/api/v1/{room.route}").json()["game"]
    table.send({"id": game, "seq": 0}, *EASY_WIN)
    table.page.goto(room.path)
    expect(table.page.locator("#watching-standing")).to_have_text("You finished in place 1 of 3.")
    expect(table.page.locator(".seat-view")).to_have_count(2)

    table.page.on("websocket", lambda socket: sockets.append(socket.url))
    table.page.goto(f"{room.path}wall/")
    room.play(0, "AC>F")
    expect(table.page.locator("#rows li", has_text="Ann")).to_contain_text("1 home")
    expect(table.page.locator("#footnote")).to_contain_text("host has not opened")
    assert not [url for url in sockets if url.endswith("/table/")]


def test_a_player_who_stops_at_a_shared_table_keeps_watching(easy_server, table):
    room = Room(easy_server, 1, browser=table, format="team")
    table.page.goto(room.path)
    table.wait_for_deal()
    table.page.click("#resign")
    table.page.click("#offer .primary")
    room.play(0, "AC>F")
    expect(table.page.locator("#watching-standing")).to_contain_text("1 of 104 cards home")
    expect(table.page.locator("#watching [data-top='AC']")).to_be_visible()
    expect(table.page.locator("#watching [data-seat='1']")).to_contain_text("Stopped")
