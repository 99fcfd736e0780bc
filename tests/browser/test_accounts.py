import re
import secrets

import pytest
from playwright.sync_api import expect

from tests.browser.table import double_tap, phone, tap
from tests.decks import EASY_WIN, OPENING
from tests.server import PASSWORD

pytestmark = pytest.mark.slow


def new_name(server):
    name = f"p{secrets.token_hex(6)}"
    server.account(name)
    return name


def fill_in_login(page, name):
    page.get_by_label("Name or email").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    expect(page.locator(".own-name")).to_have_text(name)


def log_in(page, name, then="/rules/"):
    page.goto(f"/accounts/login/?next={then}")
    fill_in_login(page, name)
    page.wait_for_load_state()


def log_out(page):
    page.goto("/accounts/")
    page.get_by_role("button", name="Log out").click()
    page.wait_for_selector(".card")


def prefer(page, **changes):
    """Through the page's own module, as Settings does. It waits for nothing to be sent."""
    page.evaluate(
        """async changes => {
          const loaded = performance.getEntriesByType("resource").map(({name}) => name);
          const module = await import(loaded.find(name => name.includes("/shell/page.js")));
          module.setPreferences(changes);
        }""",
        changes,
    )


def felt(page):
    page.wait_for_function("() => document.documentElement.dataset.fourColours")  # the shell ran
    return page.locator("html").get_attribute("data-felt")


def test_preferences_stay_with_their_player(table, server):
    page, ann, bob = table.page, new_name(server), new_name(server)
    log_in(page, ann)
    with page.expect_response("**/preferences/"):
        prefer(page, felt="wine")
    left_open = page.context.new_page()
    left_open.goto("/rules/")
    log_out(page)
    assert felt(page) == "green"

    log_in(page, bob)
    prefer(left_open, felt="slate")
    with page.expect_response("**/preferences/"):
        prefer(page, back="red")
    page.reload()
    assert felt(page) == "green"
    assert page.request.get("/accounts/download/").json()["account"]["preferences"] == {
        "back": "red"
    }

    log_out(page)
    log_in(page, ann)
    assert felt(page) == "wine"


@pytest.mark.parametrize("width", [320, 360])
def test_a_phone_logs_in_and_comes_back(new_table, server, width):
    page = new_table(phone(width, 640)).page
    page.goto("/leaderboards/scores/?draw=3#top")
    assert page.locator(".bar").evaluate("bar => bar.scrollWidth") <= width
    page.tap("#more summary")
    page.locator(".bar").get_by_role("link", name="Log in").tap()
    fill_in_login(page, new_name(server))
    expect(page).to_have_url(re.compile(r"/leaderboards/scores/\?draw=3#top$"))


def test_a_guest_who_clicks_sign_up_twice_is_logged_in_and_keeps_their_table(table):
    table.start(OPENING)
    with table.page.expect_response("**/preferences/"):
        prefer(table.page, felt="wine")
    name, form = f"p{secrets.token_hex(6)}", table.page.context.new_page()
    form.goto("/accounts/signup/?next=/rules/")
    form.get_by_label("Name").fill(name)
    form.get_by_label("Password").fill(PASSWORD)
    # The first click is answered, but the browser has moved on to the second.
    form.evaluate(
        """async () => {
          const form = document.querySelector("main form");
          const body = new URLSearchParams(new FormData(form));
          await fetch(form.action, {method: "POST", body, redirect: "manual"});
        }"""
    )
    form.get_by_role("button", name="Sign up").click()
    expect(form.locator(".own-name")).to_have_text(name)
    assert felt(form) == "wine"
    table.draw()
    table.assert_shows_the_servers_board()
    assert table.server_game()["seq"] == 1


def test_a_token_is_made_once_by_a_double_click_and_a_reload(table, server):
    page = table.page
    log_in(page, new_name(server), "/accounts/")
    table.button("Make a token").dblclick()
    token = page.locator("#new-token").text_content()
    page.reload()
    expect(page.locator("#new-token")).to_have_text(token)
    expect(page.locator("#tokens li")).to_have_count(2)  # with the one that the account came with


def test_a_double_tap_neither_revokes_a_token_nor_presses_the_next_page(new_table, server):
    table = new_table(phone())
    page = table.page
    log_in(page, new_name(server), "/accounts/")
    revoke = page.locator("#tokens summary").bounding_box()
    double_tap(table, revoke["x"] + 9, revoke["y"] + 9)
    page.reload()
    expect(page.locator("#tokens li")).to_have_count(1)

    page.evaluate("addEventListener('click', (click) => { window.sent = !click.defaultPrevented })")
    make = table.button("Make a token").bounding_box()
    tap(table, make["x"] + 9, make["y"] + 9, page.evaluate("performance.timeOrigin / 1000 + 0.25"))
    page.wait_for_function("() => window.sent === false")


def test_the_report_box_takes_spaces_and_arrows(new_table, own_server):
    own_server.account("ann")
    public_id = own_server.shell(
        f"""
from tests import factories
game = factories.ranked_game(Player.objects.get(username="ann"))
print(factories.play(game, {EASY_WIN!r}).public_id)
"""
    ).strip()
    page = new_table(at=own_server).page
    log_in(page, new_name(own_server), f"/replays/{public_id}/")
    page.get_by_text("Report this result").click()
    box = page.get_by_label("What looks wrong?")
    box.press_sequentially("far too quik")
    box.press("ArrowLeft")
    box.press("c")
    expect(box).to_have_value("far too quick")
