"""What a race's pages say while it runs, and afterwards."""

import pytest
from playwright.sync_api import expect

from games.play.rules.packing import pack
from tests.backends import wait_until
from tests.browser.racing import as_guest, lobby
from tests.browser.table import phone
from tests.decks import EASY, EASY_WIN

pytestmark = pytest.mark.slow


def game_of(client, code):
    return {"id": wait_until(lambda: client.get(f"races/{code}/").json()["game"]), "seq": 0}


def slow_recording(server, *moves):
    """A game in which nothing happens for five minutes, and then these moves do."""
    sender = server.guest()
    game = sender.new_game(deck=EASY)
    sender.play(game, *moves, "R")
    slowed = [(seq, str(move), 300_000) for seq, move in enumerate([*moves, "R"], 1)]
    log = f"PackedLog.objects.filter(game__public_id={game['id']!r})"
    # It would be as secret as today's daily, which has the same cards.
    public = f"Game.objects.filter(public_id={game['id']!r}).update(secret_until=None)"
    server.shell(f"{log}.update(entries={pack(slowed, len(slowed))!r}); {public}")
    return game["id"]


def test_a_challenge_from_resigning_to_the_replay(easy_server, new_table):
    table = new_table(at=easy_server, permissions=["clipboard-read", "clipboard-write"])
    page = as_guest(table).page
    page.goto(f"/challenge/{slow_recording(easy_server, *EASY_WIN[:3])}/")
    table.button("Take the challenge").click()
    table.wait_for_deal()
    table.play("AC>F")
    table.settle()
    table.button("Resign").click()
    expect(page.locator("#offer")).to_contain_text("The recording is then credited with the rest")
    table.button("Yes, resign").click()
    expect(page.locator("#results")).to_contain_text(
        "The recording had 0 cards home when the race ended, and was credited with the rest"
    )
    expect(page.locator("tr.mine td").nth(2)).to_have_text("1 card")
    table.button("Challenge back").click()
    expect(table.button("Link copied")).to_be_visible()
    results, link = page.url, page.evaluate("navigator.clipboard.readText()")
    assert "brought 1 of 52" in page.request.get(link).text()
    page.get_by_role("link", name="All attempts").click()
    expect(page.locator(".attempts")).to_contain_text("Guest 1 lost to Guest")

    page.goto(f"{results}replay/")
    expect(page.locator("#time")).to_have_text("5:00")  # without waiting five minutes


def test_the_leader_of_eight_is_on_a_phones_screen_and_money_is_not_points(easy_server, new_table):
    table = new_table(phone(), at=easy_server)
    easy_server.shell(
        f"SpareDeal.objects.create(draw=1, scoring='vegas', difficulty='easy', deck={EASY!r})"
    )
    others = [easy_server.guest() for _ in range(7)]
    code = lobby(table, *others, scoring="vegas")
    table.button("Start the race").click()
    others[-1].play(game_of(others[-1], code), "AC>F")
    leader = table.page.locator("#rivals li", has_text="1 home")
    for width, height in ((390, 844), (667, 375)):
        table.page.set_viewport_size({"width": width, "height": height})
        expect(leader).to_be_in_viewport(ratio=0.9)
    expect(leader.locator(".progress-figures span").last).to_have_text("−$47")


def test_a_damaged_game_says_so_and_can_be_resigned(easy_server, new_table):
    table, rival = new_table(at=easy_server), easy_server.guest()
    code = lobby(table, rival)
    table.button("Start the race").click()
    table.wait_for_deal()
    rival.play(game_of(rival, code), "R")
    easy_server.shell(f"Game.objects.filter(race__code={code!r}, seq=0).update(seq=5)")
    table.page.reload()
    expect(table.page.get_by_text("Your game's record is damaged")).to_be_visible()
    table.button("Resign", within="#damaged").click()
    expect(table.page.locator("#results")).to_be_visible()
    table.forgive("410")
