import secrets

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.client import PASSWORD
from tests.decks import BLUNDER, BLUNDERED, HOPELESS
from tests.marks import full

PLACES = ("/me/", "/me/games/", "/improve/", "/puzzles/", "/together/")
BOARDS = [f"/leaderboards/{name}" for name in ("", "scores/", "streaks/", "ratings/", "ladder/")]
BOARDS += ["/embed/daily/", "/embed/scores/?theme=dark"]
ACCOUNT = [f"/accounts/{name}" for name in ("", "email/", "password/change/", "delete/")]


def signing_up(table):
    for path in ("/accounts/login/", "/accounts/password/reset/", "/nowhere/", "/accounts/signup/"):
        table.page.goto(path)
        yield path
    table.forgive("404")
    table.page.get_by_label("Name").fill(f"axe{secrets.token_hex(4)}")
    table.page.get_by_label("Password").fill(PASSWORD)
    table.button("Sign up").click()
    table.wait_for_deal()
    yield "first visit"
    table.button("Close and play").click()


def a_solo_game(table):
    page = table.page
    for name in ("New", "Settings", "?"):
        page.keyboard.press(name) if name == "?" else table.button(name).click()
        yield name
        page.keyboard.press("Escape")
    table.deal(HOPELESS, draw=3)
    for _ in range(8):
        table.draw()
    expect(table.button("Give up", within="#offer")).to_be_visible()
    for name, key in (("table", "s"), ("sheet", "Escape"), ("decoy", "Escape")):
        yield name
        page.keyboard.press(key)
    table.button("View").click()
    table.button("Give up", within="#offer").click()
    expect(page.locator("#result")).to_be_visible()
    yield "result"
    page.get_by_role("link", name="Review").click()
    expect(page.locator("#review-text")).to_contain_text("could not be won")
    page.click(".formats summary")
    yield "review"
    page.get_by_role("link", name="Challenge a friend").click()
    expect(table.button("Take the challenge")).to_be_visible()
    yield "challenge"


def with_the_coach(table):
    page = table.page
    game = table.post("/api/v1/games/", deck=BLUNDER, draw=3).json()
    table.send(game, *BLUNDERED, "R")
    page.goto(f"/replays/{game['id']}/#review")
    expect(page.locator("#lesson")).to_be_visible(timeout=30_000)
    yield "analysis"
    page.get_by_role("link", name="Practise my mistakes").click()
    page.get_by_text("Choose from a list of moves").click()
    yield "mistake"
    table.button("Show the answer").click()
    yield "answer"
    page.goto("/mistakes/?theme=gave_up&round=over")
    yield "end of practice"


def played_out(table, name, result):
    table.wait_for_deal()
    yield name
    table.page.click("#resign")
    table.page.click("#offer .primary")
    expect(table.page.locator(result)).to_be_visible()
    yield f"{name} result"


def everywhere_else(table):
    page = table.page
    table.button("Take the challenge").click()
    yield from played_out(table, "race", "#results")
    for path in (f"{page.url}replay/", "/daily/"):
        page.goto(path)
        yield path
    table.button("Start the daily").click()
    yield from played_out(table, "daily", "#result")
    for path in ("/daily/", "/ladder/", *BOARDS, *ACCOUNT, "/rules/", *PLACES):
        page.goto(path)
        yield path
    table.button("Make a room").click()
    expect(page.locator("#lobby")).to_be_visible()
    yield "lobby"


def tour(table, dark):
    """Stops at every page and dialog, and yields its name."""
    yield from signing_up(table)
    table.prefer(dark=dark, welcomedToSheet=True)
    yield from a_solo_game(table)
    yield from everywhere_else(table)
    yield from with_the_coach(table)


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["light", full("dark")])
def test_axe_finds_nothing_serious_on_any_page(warm_server, new_table, scheme):
    table, axe = new_table(color_scheme=scheme), Axe()
    faults = [
        (stop, fault["id"], fault["nodes"][0]["html"])
        for stop in tour(table, dark=scheme == "dark")
        for fault in axe.run(table.page, options={"resultTypes": ["violations"]}).response[
            "violations"
        ]
        if fault["impact"] in ("serious", "critical")
    ]
    assert faults == []
