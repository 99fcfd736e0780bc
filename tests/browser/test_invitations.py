"""The banner of an invitation, and a challenge as its sender sees it."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import phone
from tests.browser.test_events import with_account
from tests.decks import EASY, EASY_WIN

pytestmark = pytest.mark.slow

# A tap that comes sooner counts as aimed at what the banner has covered.
PAST_STRAY_TAPS = "new Promise((resolve) => setTimeout(resolve, 550))"


def test_the_banner_takes_its_taps_and_goes_with_its_room(easy_server, new_table):
    ann = with_account(new_table(at=easy_server), "ann")
    bob = with_account(new_table(phone(360, 640), at=easy_server), "bob")
    with bob.page.expect_websocket(lambda socket: socket.url.endswith("/ws/me/")) as listening:
        bob.start(EASY)
    listening.value.wait_for_event("framereceived")
    banner = bob.page.locator("#headline")

    def invite(code=None):
        code = code or ann.post("/api/v1/races/").json()["code"]
        ann.post("/api/v1/invitations/", player=bob.name, race=code)
        expect(banner).to_have_text(f"{ann.name} invites you to a room.")
        banner.get_by_role("link").focus()  # which keeps it there, however slow the machine
        return code

    ann.post(f"/api/v1/races/{invite()}/leave/")
    expect(banner).to_be_empty()
    expect(bob.page.locator(".bar .unread b")).to_be_hidden()

    code = invite()
    banner.get_by_role("button").click()
    expect(banner).to_be_empty()
    invite(code)
    expect(bob.page.locator(".bar .unread b")).to_have_text("1")
    bob.page.evaluate(PAST_STRAY_TAPS)
    box = banner.bounding_box()
    bob.page.touchscreen.tap(box["x"] + 6, box["y"] + box["height"] / 2)
    bob.page.wait_for_url(f"**/race/{code}/")

    bob.page.goto("/notifications/")
    expect(bob.page.locator("#news li")).to_have_count(1)
    ann.post(f"/api/v1/races/{code}/leave/")
    expect(bob.page.locator("#news li")).to_have_count(0)


def test_a_refusal_is_shown_and_keeps_the_name_and_the_block(new_table):
    ann, bob = (with_account(new_table(), name) for name in ("ann", "bob"))
    ann.tolerate("403")
    code = ann.post("/api/v1/races/").json()["code"]
    bob.post(f"/api/v1/races/{code}/join/")
    ann.page.goto(f"/race/{code}/")
    name = ann.page.get_by_label("Invite a player by name")
    name.fill(bob.name)
    name.press("Enter")
    expect(ann.page.locator("#invite .outcome")).to_have_text(
        f"{bob.name} is in this room already."
    )
    expect(name).to_have_value(bob.name)
    bob.post(f"/api/v1/races/{code}/leave/")
    expect(ann.page.locator("#invite .outcome")).to_have_count(0)

    for path, action in (("/friends/?blocked", "Block"), ("/friends/", "Follow")):
        ann.page.goto(path)
        ann.page.get_by_label("A player's name").fill(bob.name)
        ann.button(action).click()
        expect(ann.page.locator("main .listing li, main .error")).to_contain_text(bob.name)
    expect(ann.page.locator("main .error")).to_contain_text("Unblock them first")


def test_a_win_whose_cards_are_still_secret_is_not_offered_as_a_challenge(easy_server, new_table):
    table = new_table(at=easy_server)  # where EASY is today's daily
    table.start(EASY, *EASY_WIN[:-2]).play(EASY_WIN[-2])
    expect(table.page.locator("#result-review")).to_be_visible()
    expect(table.button("Challenge a friend")).to_be_hidden()


def test_a_challenge_is_sent_by_name_and_its_sender_sees_it_taken(new_table):
    ann, bob = (with_account(new_table(), name) for name in ("ann", "bob"))
    ann.start(EASY, *EASY_WIN[:-2]).play(EASY_WIN[-2])
    ann.button("Challenge a friend").click()
    name = ann.page.get_by_label("Invite a player by name")
    name.fill(bob.name)
    ann.button("Invite").click()
    expect(ann.page.get_by_text("Invitation sent.")).to_be_visible()
    name.fill("half a na")

    bob.page.goto(ann.page.url)
    bob.button("Take the challenge").click()
    expect(ann.page.locator("#attempts")).to_have_text("1 attempt is under way.")
    bob.wait_for_deal()
    bob.send(bob.server_game(), "R")
    expect(ann.page.locator("#attempts")).to_contain_text(f"{bob.name} lost to you")
    expect(name).to_have_value("half a na")

    ann.page.goto(f"/players/{bob.name}/")
    ann.button("Send the challenge").click()
    expect(bob.page.locator(".bar .unread b")).to_have_text("1")
