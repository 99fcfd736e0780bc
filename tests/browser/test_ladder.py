import pytest
from playwright.sync_api import expect

from tests.browser.table import phone
from tests.client import PASSWORD
from tests.decks import EASY, EASY_WIN


def begin(table):
    table.page.goto("/ladder/play/?draw=1")
    table.button("Play a rated game").click()
    table.wait_for_deal()


def resign(table):
    table.button("Resign").click()
    table.button("Yes, resign").click()


@pytest.mark.full
def test_a_new_player_climbs_from_a_first_game_to_the_board(easy_server, new_table):
    table = new_table(phone(), at=easy_server)
    page = table.page
    page.goto("/rules/")
    page.get_by_role("link", name="Improve").click()
    page.get_by_role("link", name="Find your level").click()
    expect(page.locator(".figures dd")).to_have_text(["1000?", "+88", "−88"])
    table.button("Play a rated game").click()
    table.wait_for_deal()
    expect(page.locator("#deal-name")).to_have_text("Ladder: +88 or −88")
    expect(page.locator("#time")).to_contain_text("29:")
    expect(page.locator("#hint")).to_be_hidden()
    table.draw()
    expect(page.locator("#undo")).to_be_disabled()
    table.reload()
    for move in EASY_WIN[:-1]:
        table.play(move)
    expect(page.locator("#new-rating")).to_have_text("Rating 1088? +88")
    expect(page.locator("#outlook")).to_contain_text("Provisional for 14 more games")
    expect(page.get_by_role("link", name="Review")).to_be_visible()

    for game in range(14):
        with page.expect_response("**/ladder/games/"):
            table.button("Next deal").click()
        table.wait_for_deal()
        if game % 4:
            resign(table)
        else:
            table.send(table.server_game(), *EASY_WIN)
    expect(page.locator("#outlook")).to_contain_text("Only accounts are on the board")
    expect(page.locator("#tier")).to_contain_text("Your first tier: ")
    page.locator("#back").click()
    rating = page.locator("#rating").inner_text()
    assert rating.isdigit()
    tier = page.locator(".tier b").inner_text()
    page.locator("main").get_by_role("link", name="Sign up").click()
    page.get_by_label("Name").fill("Climber")
    page.get_by_label("Password").fill(PASSWORD)
    table.button("Sign up").click()
    page.get_by_role("link", name="The whole board").click()
    expect(page.locator("tr.mine td")).to_have_text(["1", "Climber", tier, rating])
    page.locator("tr.mine a").click()
    points = page.locator("#ladder-1 polyline").get_attribute("points")
    assert len(points.split()) == 16
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.slow
def test_only_a_press_of_the_button_starts_a_rated_game(easy_server, new_table):
    table = new_table(at=easy_server)
    page = table.page
    page.goto("/ladder/play/?draw=1")
    expect(page.locator("#offer")).to_contain_text("Nothing has started yet")
    table.button("Play a rated game").click()
    table.wait_for_deal()
    resign(table)
    expect(page.locator("#new-rating")).to_have_text("Rating 912? −88")
    expect(page.locator("#tier")).to_have_text("On course for: Amateur")
    page.keyboard.press("Enter")
    page.reload()
    expect(page.locator("#steps tbody tr")).to_have_count(1)
    expect(table.button("Play a rated game")).to_be_visible()


@pytest.mark.slow
def test_the_table_and_the_sheet_count_down_and_warn_near_the_end(easy_server, new_table):
    table = new_table(at=easy_server)
    page = table.page
    begin(table)
    page.keyboard.press("h")
    expect(page.locator("#toast")).to_have_text("That is not available in this game.")
    easy_server.shell(f"""
from datetime import timedelta
game = Game.objects.get(public_id="{table.server_game()["id"]}")
game.deadline -= timedelta(minutes=28)
game.save()
""")
    table.reload()
    expect(page.locator("#time")).to_have_class("urgent")
    expect(page.locator("#toast")).to_have_text("Under two minutes are left.")
    page.keyboard.press("s")
    expect(page.locator("#sheet-sum")).to_contain_text("Hours: 1:")
    expect(page.locator("#sheet-costs")).to_contain_text("+88 or −88")


@pytest.mark.slow
def test_next_deal_stays_on_the_result_while_the_connection_is_down(easy_server, new_table):
    table = new_table(at=easy_server)
    page = table.page
    begin(table)
    resign(table)
    expect(table.button("Next deal")).to_be_enabled()
    page.context.set_offline(True)
    table.button("Next deal").click()
    expect(page.locator("#error")).not_to_be_empty()
    expect(page.locator("#new-rating")).to_be_visible()
    table.tolerate("ERR_INTERNET_DISCONNECTED")


@pytest.mark.slow
def test_the_ladders_page_catches_up_with_a_game_played_elsewhere(easy_server, new_table):
    table = new_table(at=easy_server)
    page = table.start(EASY).page
    page.goto("/ladder/")
    table.set_hidden(True)
    table.send(table.post("/api/v1/ladder/games/", draw=1).json(), "R")
    table.set_hidden(False)
    expect(page.locator("#rating")).to_have_text("912?")
