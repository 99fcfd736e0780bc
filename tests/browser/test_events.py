"""Clubs, events and friends, as people use them."""

import csv
import secrets
from datetime import UTC, datetime, timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.racing import as_guest, set_hidden
from tests.browser.table import phone
from tests.browser.test_disguise import WATCH_VISIBLE
from tests.decks import EASY, EASY_WIN
from tests.server import PASSWORD
from tests.telltales import telltales

pytestmark = pytest.mark.slow

ROWS = """rows => rows.map((row) => [
  row.querySelector("td, .place, .step").textContent,
  row.querySelector("bdi").textContent,
  row.querySelector("td:last-child, .total").textContent,
])"""
IS_TOO_WIDE = """() => [...document.querySelectorAll("html, .scrolls")]
  .some((each) => each.scrollWidth > each.clientWidth)"""


def link(table, name):
    return table.page.get_by_role("link", name=name, exact=True).locator("visible=true").first


def sign_up(table, name):
    table.page.get_by_label("Name").fill(name)
    table.page.get_by_label("Password").fill(PASSWORD)
    table.button("Sign up").click()


def with_account(table, stem):
    table.name = f"{stem}{secrets.token_hex(3)}"
    table.page.goto("/accounts/signup/?next=/rules/")
    sign_up(table, table.name)
    table.page.wait_for_url("**/rules/")
    return table


def join_by_link(table, name, address):
    table.page.goto(address)
    table.page.locator("main").get_by_role("link", name="Sign up").click()
    sign_up(table, name)
    table.button("Join the club").click()
    table.button("Join").click()


def at_table(table, title):
    expect(table.page.locator("#deal-name")).to_have_text(title, timeout=90_000)
    expect(table.page.locator("#stage")).to_be_hidden()
    table.wait_for_deal()


def play(table, moves):
    for move in moves:
        table.play(move)
    table.settle()


def resign(table):
    table.button("Resign").click()
    table.button("Yes, resign").click()


def schedule(table, after=0, **changes):
    starts_at = (datetime.now(UTC) + timedelta(seconds=after)).isoformat()
    plan = {"name": "Friday cup", "format": "tournament", "starts_at": starts_at, **changes}
    return table.post("/api/v1/events/", **plan).json()["code"]


def test_an_office_plays_a_tournament_through_a_reload_and_a_restart(cold_server, new_table):
    cold_server.shell(
        "for _ in range(9): SpareDeal.objects.create("
        f"draw=1, scoring='standard', difficulty='easy', deck={EASY!r})"
    )
    boss = new_table(at=cold_server, timezone_id="America/New_York")
    ann, bob = new_table(at=cold_server), new_table(phone(), at=cold_server)
    cy, wall, page = new_table(at=cold_server), new_table(at=cold_server), boss.page
    with_account(boss, "boss")
    link(boss, "Together").click()
    page.locator("main").get_by_role("link", name="Clubs").first.click()
    page.get_by_label("Name").fill("Third floor")
    boss.button("Make the club").dblclick()
    link(boss, "New event").click()
    expect(page.locator("#zone")).to_have_text("America/New_York")
    page.get_by_label("Name", exact=True).fill("Friday cup")
    page.get_by_label("Rounds", exact=True).fill("2")
    page.get_by_label("Break, seconds").fill("4")
    boss.button("Schedule it").click()
    address = page.locator("#copy-link").get_attribute("data-copy")
    page.get_by_text("Share the wall").click()
    boss.button("Make a link").click()
    wall.page.goto(page.locator("#wall-link").input_value())
    join_by_link(ann, "ann", address)
    join_by_link(bob, "bob", address)
    expect(wall.page.locator("#rows bdi")).to_have_text(["ann", "bob"])

    link(boss, "Edit or cancel").click()
    now = page.evaluate("new Date().toLocaleString('sv').replace(' ', 'T').slice(0, 16)")
    page.get_by_label("Start, in").fill(now)
    boss.button("Save").click()
    for player in (ann, bob):
        at_table(player, "Round 1 of 2")
    play(ann, EASY_WIN[:3])
    ann.page.reload()
    at_table(ann, "Round 1 of 2")
    expect(ann.page.locator("#moves")).to_have_text("3")
    join_by_link(cy, "cy", address)
    at_table(cy, "Round 1 of 2")
    play(bob, EASY_WIN[:2])
    cold_server.kill()
    bob.play(EASY_WIN[2])
    cold_server.start()
    expect(bob.page.locator("#moves")).to_have_text("3")
    play(ann, EASY_WIN[3:-1])
    for player in (bob, cy):
        resign(player)
    expect(wall.page.locator("#phase")).to_have_text("Round 2 of 2 is next")

    for player in (ann, bob, cy):
        at_table(player, "Round 2 of 2")
    for player, moves in ((ann, 2), (bob, 2), (cy, 5)):
        play(player, EASY_WIN[:moves])
        resign(player)
    expected = [["1", "ann", "150"], ["2", "cy", "133.33"], ["3", "bob", "116.67"]]
    for viewer in (wall, boss, ann, bob, cy):
        expect(viewer.page.locator("#phase")).to_have_text("Final standings")
        assert viewer.page.locator("#podium li").evaluate_all(ROWS) == expected
        for noise in ("WebSocket", "ERR_CONNECTION"):
            viewer.forgive(noise)
    for viewer in (boss, ann, bob, cy):
        assert viewer.page.locator("#standings-rows tr").evaluate_all(ROWS) == expected
    expect(bob.page.locator("#advice")).to_have_text("Your place: 3 of 3, with 116.67 points.")
    with page.expect_download() as download:
        link(boss, "Results as CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        assert [row[:3] for row in csv.reader(file)][1:] == expected

    link(bob, "Round 1").click()
    link(bob, "Your game beside the winner's").click()
    expect(bob.page.locator(".lane bdi")).to_have_text(["ann", "bob"])
    link(boss, "Third floor").click()
    expect(page.locator("#winners bdi")).to_have_text(["ann"])
    assert "Traceback" not in cold_server.log.read_text()


def test_a_hidden_tab_is_called_and_dealt_only_when_its_player_is_back(easy_server, new_table):
    host, guest = as_guest(new_table(at=easy_server)), as_guest(new_table(at=easy_server))
    code = schedule(host, after=4)
    guest.page.goto(f"/events/{code}/")
    guest.page.get_by_label("Your name").fill("<i>Zoë")
    guest.page.keyboard.press("Enter")
    expect(guest.page.locator("#standings-rows bdi")).to_have_text(["<i>Zoë"])
    set_hidden(guest, True)
    expect(guest.page.locator("#phase")).to_have_text("Round 1 of 1")
    expect(guest.page).to_have_title("● Your round is starting!")
    assert guest.page.request.get("/api/v1/games/").json()["results"] == []
    set_hidden(guest, False)
    at_table(guest, "Round 1 of 1")


def test_a_league_round_is_played_when_it_suits_and_survives_a_reload(easy_server, new_table):
    table = new_table(phone(360, 640), at=easy_server)
    host = as_guest(new_table(at=easy_server))
    table.page.goto(f"/events/{schedule(host, format='league', rounds=2, allows_guests=True)}/")
    table.button("Join").click()
    table.button("Play round 1").dblclick()
    at_table(table, "Round 1 of 2")
    play(table, EASY_WIN[:2])
    table.page.reload()
    at_table(table, "Round 1 of 2")
    resign(table)
    expect(table.page.locator("#advice")).to_have_text("Come back for the next round.")
    expect(table.page.locator("#last-result")).to_have_text("Your round 1: 2 home")
    expect(table.page.locator("#play")).to_be_hidden()
    assert len(table.page.request.get("/api/v1/games/").json()["results"]) == 1


def test_a_won_round_shows_its_result_and_then_the_standings(easy_server, new_table):
    table = as_guest(new_table(at=easy_server))
    table.page.goto(f"/events/{schedule(table, format='league', rounds=2, allows_guests=True)}/")
    table.button("Join").click()
    table.button("Play round 1").click()
    at_table(table, "Round 1 of 2")
    table.send(table.server_game(), *EASY_WIN)
    expect(table.page.locator("#result-title")).to_have_text("You won!")
    table.button("See the standings").click()
    expect(table.page.locator("#last-result")).to_contain_text("Your round 1: Won in")
    expect(table.page.locator("#result")).to_be_hidden()


def test_an_invitation_rings_in_the_bar_and_a_room_has_a_wall(easy_server, new_table):
    ann = with_account(new_table(at=easy_server), "ann")
    bob = with_account(new_table(phone(320, 640), at=easy_server), "a_rather_long_name")
    code = ann.post("/api/v1/races/").json()["code"]
    ann.page.goto(f"/race/{code}/")
    ann.page.get_by_label("Invite a player by name").fill(bob.name.upper())
    ann.button("Invite").click()
    expect(ann.page.get_by_text("Invitation sent.")).to_be_visible()
    expect(bob.page.locator(".bar .unread b")).to_have_text("1")
    expect(bob.page.locator("#headline")).to_have_text(f"{ann.name} invites you to a room.")
    assert bob.page.evaluate("document.documentElement.scrollWidth") == 320
    bob.page.locator(".bar .unread").click()
    link(bob, "You have 1 new notification.").click()
    expect(bob.page.locator(".bar .unread b")).to_be_hidden()
    link(bob, f"{ann.name} invites you to a room.").click()
    bob.page.click("#join")

    wall = new_table(at=easy_server)
    wall.page.goto(f"/race/{code}/wall/")
    expect(wall.page.locator("#rows bdi")).to_have_text([ann.name, bob.name])
    expect(wall.page.locator("#qr")).to_have_attribute(
        "data-link", f"{easy_server.url}/race/{code}/"
    )
    ann.button("Start the race").click()
    for player in (ann, bob):
        player.wait_for_deal()
    play(bob, EASY_WIN[:2])
    for player in (ann, bob):
        resign(player)
    expect(wall.page.locator("#podium bdi")).to_have_text([bob.name, ann.name])

    link(bob, "Together").click()
    link(bob, "Friends").click()
    bob.page.get_by_label("A player's name").fill(f" @{ann.name}")
    bob.page.keyboard.press("Enter")
    link(bob, ann.name).click()
    expect(bob.page.locator("#head-to-head tbody tr").first).to_have_text("Races100")


def test_a_removed_player_is_told_and_can_be_let_back_in(easy_server, new_table):
    host, guest = as_guest(new_table(at=easy_server)), new_table(at=easy_server)
    code = schedule(host, rounds=2)
    host.post(f"/api/v1/events/{code}/join/")
    guest.page.goto(f"/events/{code}/")
    guest.button("Join").click()
    at_table(guest, "Round 1 of 2")
    host.page.goto(f"/events/{code}/standings/")
    host.page.locator("tr:not(.mine) summary").click()
    host.button("Yes, remove").click()
    expect(guest.page.locator("#advice")).to_contain_text("has removed you")
    expect(guest.page.locator("#join")).to_be_hidden()
    host.button("Let them back in").click()
    expect(guest.page.locator("#advice")).to_contain_text("You are in")
    expect(guest.page.locator("#error")).to_be_empty()


def test_the_second_click_of_a_double_click_approves_nobody_else(easy_server, new_table):
    boss = with_account(new_table(at=easy_server), "boss")
    club = boss.post("/api/v1/clubs/", name="Sales", needs_approval=True).json()
    for _ in range(2):
        applicant = easy_server.account(f"new{secrets.token_hex(3)}")
        applicant.post(f"clubs/{club['slug']}/join/", json={"invite": club["invite"]})
    boss.page.goto(f"/clubs/{club['slug']}/members/")
    with boss.page.expect_navigation():
        boss.button("Approve").first.click()
    boss.button("Approve").hover()
    boss.page.mouse.down(click_count=2)
    boss.page.mouse.up(click_count=2)
    assert boss.page.locator("form[aria-busy]").count() == 0
    boss.page.reload()
    expect(boss.button("Approve")).to_have_count(1)


def every_page(table, rival):
    """Stops at each page of clubs, events and friends, with something on it."""
    page, club = table.page, table.post("/api/v1/clubs/", name="Solitaire league").json()
    rival.post(f"clubs/{club['slug']}/join/", json={"invite": club["invite"]})
    terms = {"club": club["slug"], "allows_programs": True}
    code, later = (schedule(table, after, **terms) for after in (0, 3600))
    rival.post(f"events/{code}/join/")
    for path in (f"{later}/", f"{later}/edit/", f"{later}/wall/", f"{code}/"):
        page.goto(f"/events/{path}")
        yield path
    page.click("#join")
    expect(page.locator("#rivals")).to_be_visible()
    yield "table"
    rival.play(rival.post(f"events/{code}/rounds/1/games/").json(), *EASY_WIN)
    table.send(table.server_game(), "R")
    expect(page.locator("#podium li")).to_have_count(2)
    yield "result"
    paths = [
        f"/events/{code}/{tail}/" for tail in ("wall", "standings", "rounds/1", "rounds/1/replay")
    ]
    paths += [f"/clubs/{club['slug']}/{tail}" for tail in ("", "members/", "settings/")]
    paths += ["/clubs/", "/events/", "/friends/", "/notifications/", f"/players/{rival.name}/"]
    for path in [*paths, f"/leaderboards/?club={club['slug']}"]:
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        yield path


@pytest.fixture
def rival(easy_server):
    client = easy_server.account(name := f"rival{secrets.token_hex(3)}")
    client.name = name
    return client


def test_axe_finds_nothing_serious_and_nothing_is_too_wide(easy_server, new_table, rival):
    table, axe, faults = with_account(new_table(phone(360, 640), at=easy_server), "axe"), Axe(), []
    for stop in every_page(table, rival):
        found = axe.run(table.page, options={"resultTypes": ["violations"]}).response["violations"]
        serious = (fault for fault in found if fault["impact"] in ("serious", "critical"))
        faults += [(stop, fault["id"], fault["nodes"][0]["html"]) for fault in serious]
        if table.page.evaluate(IS_TOO_WIDE):
            faults.append((stop, "too wide"))
    assert faults == []


def test_none_of_it_gives_the_sheet_away(easy_server, new_table, rival):
    table, seen = with_account(new_table(at=easy_server), "clerk"), set()
    table.page.context.add_cookies(
        [{"name": "klondike_view", "value": "sheet", "url": easy_server.url}]
    )
    table.page.expose_function("report", lambda texts: seen.update(texts))
    table.page.add_init_script(path=WATCH_VISIBLE)
    for stop in every_page(table, rival):
        table.page.evaluate("look()")
        if stop.endswith("/wall/") and stop.startswith("/events/"):  # which has no podium here
            expect(table.page.locator("#rows li")).to_have_count(2)
    assert {text: telltales(text) for text in seen if telltales(text)} == {}
    assert {"Workbook programme", '"Final totals"'} <= seen
