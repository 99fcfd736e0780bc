"""Shared tables in the browser, on chosen decks."""

from playwright.sync_api import expect

from tests.browser.racing import as_guest

PILES_SHOWN = """() => [...document.querySelectorAll("#board [data-top]")]
  .sort((a, b) => a.dataset.sharedPile - b.dataset.sharedPile)
  .map(({dataset}) => [dataset.top, Number(dataset.owner)])"""


class Seat:
    """A seat that is played through the API, from a `Client` or from a browser's `Table`."""

    def __init__(self, post, game_id):
        self.post, self.path, self.seq = post, f"games/{game_id}/moves/", 0

    def play(self, *moves):
        for move in moves:
            self.seq += 1
            self.post(self.path, {"seq": self.seq, "move": move})


def deal_table(server, table, decks, **options):
    """Deals at once to the table's guest and to a program for each further deck, called Bob, Cy and
    Di. Gives the room's code and every seat."""
    options = {"format": "double", **options}
    code = as_guest(table).post("/api/v1/races/", name="Ann", **options).json()["code"]
    posts = [lambda path, body: table.post(f"/api/v1/{path}", **body)]
    for name in ["Bob", "Cy", "Di"][: len(decks) - 1]:
        client = server.guest()
        posts.append(lambda path, body, c=client: c.post(path, json=body).raise_for_status())
        posts[-1](f"races/{code}/join/", {"name": name})
    game_ids = server.shell(
        f"""
from django.db import transaction
from games.play.services.deals import Deal
from games.races.services import clock
race = Race.objects.get(code={code!r})
with transaction.atomic():
    clock.begin_countdown(race, *(Deal("shared", tuple(d.split()), None, "") for d in {decks!r}))
    now = race.starts_at - clock.COUNTDOWN
    Race.objects.filter(pk=race.pk).update(starts_at=now, due_at=now)
    clock.advance(race.pk)
print(*race.seats.order_by("pk").values_list("game__public_id", flat=True))
"""
    ).split()
    return code, [Seat(*each) for each in zip(posts, game_ids, strict=True)]


def sit_down(table, code):
    table.page.goto(f"/race/{code}/")
    table.wait_for_deal()
    expect(table.page.locator(".others [data-seq]").first).to_be_visible()


def expect_piles(table, *tops):
    """Each is a top card and the index of its seat, in the order that the piles were started."""
    table.page.wait_for_function(
        f"tops => JSON.stringify(({PILES_SHOWN})()) === JSON.stringify(tops)", arg=tops
    )
