"""A phone, a desktop and a bot play Double Solitaire over a slow link, and a third browser watches.
After every step, each screen is compared with the server's table."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.network import Link
from tests.browser.racing import lobby
from tests.browser.table import DESKTOP, MOTION, phone
from tests.decks import arranged

pytestmark = pytest.mark.slow

PERSON = arranged("AD", "3D", "AH", "2H", "3H", stock="9C 9S")
# Its only move is the 2 of diamonds, once there is an Ace for it.
BOT = arranged(
    "2C",
    "AC 2S",
    "AD AH 4C",
    "AS 3D 3H 4S",
    "5D 5H 7D 7H 6C",
    "KD KH QD QH 4H 6S",
    "4D 9D 9H JD JH 2H KS",
    stock="3C 5C 7C 8C 9C TC 2D",
)
# In a rematch, the bot takes its seat with the first player back.
STOCK_UP = f"""
for deck in {[PERSON, PERSON, BOT] + [PERSON, BOT, PERSON] * 2!r}:
    SpareDeal.objects.create(draw=1, scoring="standard", difficulty="hard", deck=deck)
"""
# The piles, and each seat's count and cards: from the small tables, or the player's own.
SCREEN = """(own) => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const cardsIn = (table, selector, pile, face) => {
    const cards = all(selector, table).sort((a, b) => a.style.zIndex - b.style.zIndex);
    const of = (name) =>
      cards.filter((card) => card.dataset[pile] === name).map((card) => card.dataset[face] ?? null);
    return {columns: [..."1234567"].map(of), waste: of("waste").at(-1) ?? null};
  };
  const seats = all(".seat-view").map((seat) => (
    {home: +seat.dataset.home, ...cardsIn(seat, ".small-card", "in", "face")}
  ));
  const home = +document.querySelector("#score").textContent;
  if (own !== null) seats.splice(own, 0, {home, ...cardsIn(document, ".card", "pile", "card")});
  const piles = all("[data-top]").sort((a, b) => a.dataset.sharedPile - b.dataset.sharedPile);
  return {seats, piles: piles.map(({dataset}) => [dataset.top, +dataset.owner])};
}"""


def code_of(screen):
    return screen.page.url.split("/")[-2]


def on_the_server(server, code):
    table = server.get(f"/api/v1/races/{code}/table/").json()
    seats = [
        {
            "home": seat["home"],
            "columns": [[None] * pile["down"] + pile["up"] for pile in seat["board"]["tableau"]],
            "waste": next(reversed(seat["board"]["waste"]), None),
        }
        for seat in table["seats"]
    ]
    owners = (seats[-1] for seats in table["pile_seats"])
    piles = [*map(list, zip(table["piles"], owners, strict=True))]
    return {"seats": seats, "piles": piles}, [seat["name"] for seat in table["seats"]]


def agreed_owners(server, screens, tops):
    """Waits until the piles have these tops, and every screen shows what the server has.
    Gives the names of those whose cards they are."""
    code, give_up_at = code_of(screens[0]), time.monotonic() + 60
    while True:
        table, names = on_the_server(server, code)
        own = (names.index("Ann"), names.index("Bob"), None)
        shown = [each.page.evaluate(SCREEN, seat) for each, seat in zip(screens, own, strict=True)]
        found = ([top for top, _ in table["piles"]], shown)
        if found == (tops, [table] * 3) or time.monotonic() > give_up_at:
            assert found == (tops, [table] * 3)
            return [names[seat] for _, seat in table["piles"]]
        screens[0].page.wait_for_timeout(100)


def play_a_game(server, link, screens, winner):
    ann, bob, watcher = screens
    players = {"Ann": ann, "Bob": bob}
    for player in players.values():
        player.wait_for_deal()
    watcher.page.wait_for_url(ann.page.url)
    agreed_owners(server, screens, [])
    ann.click("AD")
    bob.draw()
    assert agreed_owners(server, screens, ["2D"]) == ["Bot-Coach"]

    with link.silence():  # so that neither has heard of the other's card
        ann.click("3D")
        bob.click("3D")
    [quicker] = agreed_owners(server, screens, ["3D"])
    slower = bob if quicker == "Ann" else ann
    news = f"{quicker} got there first with the 3 of diamonds."
    expect(slower.page.locator("#toast")).to_have_text(news)

    players[winner].click("AH")
    agreed_owners(server, screens, ["3D", "AH"])
    players[winner].reload()
    agreed_owners(server, screens, ["3D", "AH"])
    for card in ("2H", "3H"):
        players[winner].click(card)
        assert agreed_owners(server, screens, ["3D", card]) == [quicker, winner]

    for player in players.values():
        player.page.click("#resign")
        player.button("Yes, stop").click()
    for screen in screens:
        title = "You won the game!" if screen is players[winner] else f"{winner} wins"
        expect(screen.page.locator("#results-title")).to_have_text(title)


@pytest.fixture
def link(easy_server):
    slow = Link(easy_server, round_trip=0.15)
    yield slow
    slow.close()


def test_three_screens_agree_through_a_best_of_three(easy_server, link, new_table):
    easy_server.shell(STOCK_UP)
    devices = (phone(360, 640), DESKTOP, DESKTOP)
    screens = ann, bob, watcher = [new_table(device, at=link, **MOTION) for device in devices]
    path = f"/race/{lobby(ann, name='Ann', format='double', best_of=3, difficulty='hard')}/"
    bob.page.goto(path)
    bob.page.fill("#nickname", "Bob")
    bob.page.click("#join")
    expect(ann.page.locator("#seats li")).to_have_count(2)
    ann.page.locator("#bot-form select").select_option("hard")
    ann.button("Add a bot").click()
    expect(bob.page.locator("#seats li")).to_have_count(3)
    watcher.page.goto(path)
    ann.button("Start the game").click()

    for winner in ("Ann", "Bob"):
        play_a_game(easy_server, link, screens, winner)
        with ann.page.expect_navigation():
            ann.button("Next game").click()
        bob.page.click("#rematch")
    play_a_game(easy_server, link, screens, "Ann")

    for screen, verdict in zip(screens, ("You take", "Ann takes", "Ann takes"), strict=True):
        expect(screen.page.locator("#results-series")).to_contain_text(f"{verdict} the series")
    race = easy_server.get(f"/api/v1/races/{code_of(ann)}/")
    assert race.json()["series"] == {"played": 3, "wins": [2, 0, 1]}
