import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import phone
from tests.client import PASSWORD
from tests.decks import EASY, EASY_WIN


def resign(table):
    table.button("Resign").click()
    table.button("Yes, resign").click()


def results(table):
    expect(table.page.locator("#results")).to_be_visible()
    rows = table.page.locator("#results-rows tr").all()
    return [
        [row.locator(part).inner_text() for part in ("td >> nth=0", "bdi", "td >> nth=2")]
        for row in rows
    ]


@pytest.mark.slow
def test_friends_make_a_room_race_and_rematch_while_a_third_watches(easy_server, new_table):
    ann, bob = (new_table(device, at=easy_server) for device in ({}, phone()))
    watcher = new_table(at=easy_server)
    ann.page.goto("/race/")
    ann.button("Make a room").click()
    ann.page.get_by_label("Your name").fill("Ann")
    ann.button("Rename").click()
    expect(ann.button("Start the race")).to_be_disabled()
    ann.page.get_by_label("Time limit").select_option("20 minutes")

    bob.page.goto("/race/")
    bob.page.get_by_label("room's code").fill(ann.page.locator("#code").inner_text().lower())
    bob.button("Go").click()
    bob.page.get_by_label("Your name").fill("<b>Bob</b>")
    bob.button("Join the race").click()
    expect(bob.page.get_by_text("Waiting for the host")).to_be_visible()
    expect(bob.page.get_by_label("Time limit")).to_have_value("1200")
    watcher.page.goto(ann.page.url)
    ann.button("Start the race").click()
    for table in (ann, bob):
        table.wait_for_deal()

    for move in EASY_WIN[:6]:
        bob.play(move)
    expect(ann.page.locator("#rivals li", has_text="<b>Bob</b>")).to_contain_text("6 home")
    expect(watcher.page.locator("#watching li", has_text="Bob")).to_contain_text("6 home")
    expect(watcher.page.locator(".card")).to_have_count(0)
    bob.button("React: wow").click()
    expect(ann.page.locator("#rivals")).to_contain_text("😮")
    bob.reload()
    assert len(bob.piles()["C"]) == 6

    for move in EASY_WIN[:-1]:
        ann.play(move)
    expect(ann.page.get_by_text("Waiting for the others")).to_be_visible()
    expect(bob.page.locator("#rivals")).to_contain_text("Won in")
    bob.play(EASY_WIN[6])
    resign(bob)
    assert results(ann) == results(bob) == results(watcher)
    assert results(ann)[1] == ["2", "<b>Bob</b>", "7 cards"]
    expect(ann.page.get_by_role("heading", name="You won the race!")).to_be_visible()

    watcher.page.get_by_role("link", name="Side by side").click()
    watcher.page.get_by_label("Move", exact=True).press("End")
    expect(watcher.page.locator(".lane header")).to_contain_text(["52 home", "7 home"])

    first_race = ann.page.url
    ann.button("Rematch").click()
    bob.button("Join the rematch").click()
    for table in (ann, bob):
        table.page.wait_for_url(lambda url: url != first_race)
        table.wait_for_deal()
    assert ann.page.url == bob.page.url


@pytest.mark.slow
def test_quick_match_ends_in_a_changed_rating(easy_server, new_table):
    winner, loser = tables = new_table(at=easy_server), new_table(at=easy_server)
    for table, name in zip(tables, ("winner", "loser"), strict=True):
        table.page.goto("/accounts/signup/?next=/race/")
        table.page.get_by_label("Name").fill(name)
        table.page.get_by_label("Password").fill(PASSWORD)
        table.button("Sign up").click()
        table.button("Find a rival").click()
    for table in tables:
        table.wait_for_deal()
    winner.play("AC>F")
    for table in tables:
        resign(table)
    expect(loser.page.locator("tr.mine")).to_contain_text("Rating 735? (−265)")
    winner.page.goto("/leaderboards/ratings/")
    winner.page.get_by_role("link", name="Show provisional").click()
    expect(winner.page.locator("tr.mine")).to_contain_text("752?")


@pytest.mark.slow
def test_with_nobody_online_a_labelled_bot_is_offered(warm_server, table):
    table.page.goto("/race/")
    table.page.get_by_label("Draw 3").check()
    table.button("Find a rival").click()
    table.button("Coach bot", within="#nobody").click()
    table.wait_for_deal()
    expect(table.page.locator("#rivals .tag", has_text="Bot")).to_be_visible()
    assert table.page.request.get("/api/v1/quick-match/").json() == {"queued": False, "race": None}


@pytest.mark.slow
def test_a_friend_takes_a_challenge(new_table):
    table = new_table(permissions=["clipboard-read", "clipboard-write"])
    table.start(EASY, *EASY_WIN[:-2]).play(EASY_WIN[-2])
    table.button("Challenge a friend").click()
    expect(table.button("Link copied")).to_be_attached()
    friend = new_table()
    friend.page.goto(table.page.evaluate("navigator.clipboard.readText()"))
    friend.button("Take the challenge").click()
    friend.wait_for_deal()
    expect(friend.page.locator("#rivals li", has_text="Recording")).to_contain_text(
        re.compile(r"[1-9]\d* home|Won")
    )
    expect(friend.card("AC")).to_have_attribute("data-pile", "1")
