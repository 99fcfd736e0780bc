"""Double clicks and slow or failed saves, before a race."""

import pytest
from playwright.sync_api import expect

from tests.browser.racing import as_guest, lobby, next_held
from tests.browser.table import phone

pytestmark = pytest.mark.slow


@pytest.fixture
def table(new_table, easy_server):
    return new_table(at=easy_server)


def test_a_double_click_sends_one_request(table, easy_server):
    page, sent = table.page, []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))

    def times(action):
        return sum(f"/{action}/" in url for url in sent)

    page.goto("/race/")
    table.button("Find a rival").dblclick()
    table.button("Cancel").click()
    assert (times("guest"), times("quick-match")) == (1, 1)
    lobby(table)
    table.button("Leave").dblclick()
    page.wait_for_url("**/race/")
    lobby(table, *(easy_server.guest() for _ in range(3)), seconds=1)
    table.button("Remove Guest 2").click()
    page.locator("#confirm-remove").dblclick(delay=100)
    table.button("Start the race").dblclick()
    table.button("Rematch").dblclick()
    expect(page.locator("#lobby")).to_be_visible()
    assert [times(action) for action in ("leave", "remove", "start", "rematch")] == [1] * 4


def test_a_button_stays_busy_while_the_next_page_loads(table):
    as_guest(table).page.goto("/race/")
    # No content: the browser has asked for the room, and is still on this page.
    table.intercept("**/race/*/", lambda route: route.fulfill(status=204))
    with table.page.expect_request("**/race/*/"):
        table.button("Make a room").click()
    assert table.button("Make a room").get_attribute("aria-busy") == "true"


def test_options_stay_as_chosen_while_saves_are_slow(table, easy_server):
    code, page = lobby(table), table.page
    saves = table.hold("**/options/")
    page.get_by_label("Cards turned").select_option("3")
    page.get_by_label("Refills of the stock").select_option("unlimited")
    easy_server.guest().post(f"races/{code}/join/")  # a frame, with the old options
    expect(page.locator("#seats li")).to_have_count(2)
    page.get_by_label("Time limit").select_option("300")
    for _ in range(3):
        with page.expect_response("**/options/") as answer:
            next_held(table, saves).continue_()
    race = answer.value.json()
    assert (race["rules"]["draw"], race["seconds"]) == (3, 300)
    for label, value in (
        ("Cards turned", "3"),
        ("Refills of the stock", "unlimited"),
        ("Time limit", "300"),
    ):
        expect(page.get_by_label(label)).to_have_value(value)


def test_an_option_that_fails_to_save_goes_back_and_stops_the_start(table, easy_server):
    code, page = lobby(table, easy_server.guest()), table.page
    saves = table.hold("**/options/")
    page.get_by_label("Time limit").focus()
    page.get_by_label("Time limit").select_option("300")
    table.button("Start the race").dispatch_event("click")
    next_held(table, saves).abort()
    expect(page.get_by_label("Time limit")).to_have_value("600")
    expect(table.button("Start the race")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#error")).to_contain_text("cannot be reached")
    assert page.request.get(f"/api/v1/races/{code}/").json()["status"] == "waiting"
    table.forgive("ERR_FAILED")


def test_on_a_phone_an_error_is_on_the_screen(new_table, easy_server):
    table = new_table(phone(height=640), at=easy_server)
    table.page.goto("/race/")
    table.page.get_by_label("Draw 3").check()  # nobody here has won at that
    expect(table.button("A player's recording")).to_be_hidden()
    table.intercept("**/api/v1/races/", lambda route: route.abort())
    table.button("Coach bot").click()
    expect(table.page.get_by_text("cannot be reached")).to_be_in_viewport(ratio=0.9)
    table.forgive("ERR_FAILED")


def test_a_guest_is_not_called_a_guest_twice_in_any_language(table):
    table.page.add_init_script(
        """window.django = {
          gettext: (text) => text,
          ngettext: (text) => text,
          pgettext: (context, text) => (text === "Guest" ? "Gast" : text),
        }"""
    )
    host = table.page.request.post("/api/v1/guests/").json()["token"]
    headers = {"Authorization": f"Token {host}"}
    race = table.page.request.post("/api/v1/races/", data={"name": "Gast 1"}, headers=headers)
    table.page.goto(f"/race/{race.json()['code']}/")
    expect(table.page.locator("#seats .nameplate")).to_have_text("Gast 1")
