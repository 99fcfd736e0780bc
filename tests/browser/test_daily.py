from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.client import PASSWORD
from tests.decks import EASY_WIN


@pytest.mark.slow
def test_a_guest_plays_the_daily_signs_up_is_ranked_and_is_voided(easy_server, new_table):
    table, admin = new_table(at=easy_server), new_table(at=easy_server)
    page = table.page
    page.goto("/daily/")
    expect(page.get_by_text("Your first try is the one that is compared")).to_be_visible()
    table.button("Start the daily").click()
    table.wait_for_deal()
    expect(page.locator("#hint")).to_be_hidden()
    table.draw()
    expect(page.locator("#undo")).to_contain_text("−15")
    for move in EASY_WIN[:-1]:
        table.play(move)
    page.get_by_role("link", name="See the results").click()
    page.get_by_text("How your first try compares").click()
    expect(page.locator("#rank")).to_have_text("1")
    expect(page.locator("#streak")).to_have_text("1")
    expect(page.locator("#share-line")).to_contain_text("🟩🟩🟩🟩🟩🟩🟩🟩 745 points")
    expect(page.locator(".histogram .mine")).to_contain_text("You")
    expect(page.get_by_text("Nobody is on this board yet")).to_be_visible()

    page.get_by_role("link", name="Sign up to take this place").click()
    page.get_by_label("Name").fill("Ann")
    page.get_by_label("Password").fill(PASSWORD)
    table.button("Sign up").click()
    page.get_by_role("link", name="The whole board").click()
    expect(page.locator("tr.mine")).to_contain_text("Ann")

    page.get_by_role("link", name="Review").click()
    expect(table.card("AC")).to_have_attribute("data-pile", "C")  # it plays by itself
    page.get_by_label("Move", exact=True).press("End")
    expect(page.locator("#score")).to_have_text("745")
    page.get_by_label("Move", exact=True).press("Home")
    table.button("Step forward").click()
    expect(page.locator("#moves")).to_have_text("1/53")
    expect(page.locator("#fairness")).to_contain_text("still secret")
    page.go_back()
    expect(page.locator("tr.mine")).to_be_visible()

    admin.page.goto("/admin/games/game/?q=ann")
    admin.page.get_by_label("Name or email").fill("root")
    admin.page.get_by_label("Password").fill(PASSWORD)
    admin.button("Log in").click()
    admin.page.locator("[name=_selected_action]").check()
    admin.page.locator("[name=action]").select_option("void")
    admin.button("Go").click()
    admin.page.get_by_label("Reason").fill("Seen the cards before")
    admin.button("Void results").click()
    expect(page.get_by_text("Nobody is on this board yet")).to_be_visible()  # with no reload


@pytest.mark.slow
def test_a_hidden_board_stops_listening_and_catches_up_when_shown(easy_server, new_table):
    table = new_table(at=easy_server)
    page = table.page
    heard = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: heard.append(f)))
    with page.expect_websocket() as listening:
        page.goto("/leaderboards/?draw=3&via_api=true")
    if not heard:
        listening.value.wait_for_event("framereceived")
    with listening.value.expect_event("close"):
        table.set_hidden(True)
    late = easy_server.account("latecomer")
    late.play(late.post("daily/today/games/", json={"draw": 3}).json(), "R")
    row = page.get_by_role("link", name="latecomer", exact=True)
    expect(row).to_have_count(0)
    table.set_hidden(False)
    expect(row).to_be_visible()


@pytest.mark.slow
def test_preferences_follow_the_account_to_another_browser(new_table):
    first, second = new_table().visit(), new_table()
    with first.page.expect_response(lambda answer: "sound" in (answer.request.post_data or "")):
        first.tool("sound").click()
    for table, path, name in ((first, "signup", "Name"), (second, "login", "Name or email")):
        table.page.goto(f"/accounts/{path}/")
        table.page.get_by_label(name).fill("quiet-one")
        table.page.get_by_label("Password").fill(PASSWORD)
        table.page.keyboard.press("Enter")
        table.wait_for_deal()
    expect(second.tool("sound")).to_have_attribute("aria-pressed", "false")


@pytest.mark.slow
def test_the_api_browser_is_served_by_us(table, server):
    hosts = set()
    table.page.on("request", lambda request: hosts.add(urlsplit(request.url).netloc))
    table.page.goto("/api/docs/")
    expect(table.page.get_by_text("/api/v1/leaderboards/streaks/")).to_be_visible()
    assert hosts - {""} == {f"127.0.0.1:{server.port}"}


@pytest.mark.slow
def test_dates_and_times_are_the_browsers_from_its_first_page(easy_server, new_table):
    ann = easy_server.account("early-bird")
    ann.play(ann.post("daily/today/games/", json={"draw": 3}).json(), "D", "R")
    easy_server.shell(
        "Game.objects.filter(player__username='early-bird').update(ended_at='2026-06-29 22:00Z')"
    )
    page = new_table(at=easy_server, timezone_id="Asia/Tokyo").page
    page.goto("/players/early-bird/")
    expect(page.locator(".history time").last).to_have_text("Jun 30, 2026")
    assert "30 Jun 2026" in page.request.get("/players/early-bird/").text()
    page.goto("/daily/")
    expect(page.locator("#next-deal")).to_contain_text("at 9:00 AM your time")
