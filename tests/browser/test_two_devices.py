"""One player in a room, on two devices at once."""

import pytest
from playwright.sync_api import expect

from tests.browser.racing import lobby
from tests.browser.sharing import deal_table, sit_down
from tests.browser.table import phone
from tests.browser.test_bad_day import Wire
from tests.decks import EASY, EASY_WIN

pytestmark = pytest.mark.slow


@pytest.fixture
def table(new_table, easy_server):
    return new_table(at=easy_server)


@pytest.fixture
def second_device(table, new_table, easy_server):
    return lambda: new_table(
        phone(), at=easy_server, storage_state=table.page.context.storage_state()
    )


def choose(table, label, value):
    """Gives the room as it is once that is saved."""
    with table.page.expect_response("**/options/") as answer:
        table.page.get_by_label(label).select_option(value)
    return answer.value.json()


def test_an_option_set_on_a_device_that_is_behind_leaves_the_others_alone(table, second_device):
    code, other = lobby(table), second_device()
    wire = Wire(other.page)
    other.page.goto(f"/race/{code}/")
    expect(other.page.locator("#seats li")).to_have_count(1)
    wire.cut(code=1012)
    choose(table, "Scoring", "vegas")
    choose(table, "Time limit", "300")
    race = choose(other, "Cards turned", "3")
    assert {"draw": 3, "scoring": "vegas", "max_recycles": 2}.items() <= race["rules"].items()
    assert race["seconds"] == 300
    expect(other.page.get_by_label("Time limit")).to_have_value("300")


def test_a_chosen_limit_outlasts_a_change_of_scoring_until_it_is_given_up(table):
    lobby(table)
    choose(table, "Refills of the stock", "unlimited")
    assert choose(table, "Scoring", "vegas")["rules"]["max_recycles"] is None
    assert choose(table, "Refills of the stock", "default")["rules"]["max_recycles"] == 0


def test_both_show_each_move_and_follow_into_the_rematch(table, second_device, easy_server):
    code, (_, bob) = deal_table(easy_server, table, [EASY, EASY])
    devices = [table, second_device()]
    for device in devices:
        sit_down(device, code)
    for number, move in enumerate(EASY_WIN[:4], 1):
        devices[number % 2].play(move)
        for device in devices:
            expect(device.page.locator("#score")).to_have_text(str(number))
            device.settle()
            expect(device.page.locator("#board .card[data-pile=C]").first).to_be_hidden()
        # Cards that have gone home are drawn by the shared piles.
        assert devices[0].piles() | {"C": []} == devices[1].piles() | {"C": []}

    table.post(f"/api/v1/races/{code}/leave/")
    bob.play("R")
    expect(devices[1].page.locator("#results")).to_be_visible()
    table.button("Rematch").click()
    expect(table.page.locator("#lobby")).to_be_visible()
    bob.post(f"races/{code}/rematch/", {})
    devices[1].page.wait_for_url(table.page.url)
    devices[1].wait_for_deal()
