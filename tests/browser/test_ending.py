"""The end of a game: its result sheet, giving up, the solver's line and the next try."""

import pytest
from playwright.sync_api import expect

from tests.browser.racing import lobby, next_held
from tests.browser.table import MOTION, RANKING, phone
from tests.decks import EASY_WIN, OPENING, TRAP

pytestmark = pytest.mark.slow


def assert_covers_no_card(table):
    board, sheet = (table.page.locator(each).bounding_box() for each in ("#board", "#result"))
    assert sheet["y"] >= board["y"] + board["height"] or sheet["x"] >= board["x"] + board["width"]
    expect(table.page.locator("#result .primary")).to_be_in_viewport(ratio=1)


def assert_says_nothing_of_ranking(table):
    expect(table.page.locator("main")).not_to_contain_text(RANKING, use_inner_text=True)


def test_a_first_win_shows_its_cascade_and_then_its_trophy(easy_server, new_table):
    # Not as a mobile, whose emulation may zoom in as it is turned.
    table = new_table(phone(320, 568), at=easy_server, is_mobile=False, **MOTION).visit()
    page, news = table.page, table.hold("**/news/")
    table.send(table.server_game(), *EASY_WIN[:-2])
    expect(page.locator("#moves")).to_have_text(str(len(EASY_WIN) - 2))
    assert_says_nothing_of_ranking(table)
    table.play(EASY_WIN[-2])
    expect(page.locator("canvas.cascade")).to_be_visible()
    expect(page.get_by_text("You won!")).to_have_count(1)
    expect(table.button("New game")).to_be_focused()
    before = [button.bounding_box() for button in page.locator(".result-body button").all()]

    next_held(table, news).continue_()
    expect(page.locator("#result-news [data-kind=trophy]").first).to_be_visible()
    assert [button.bounding_box() for button in page.locator(".result-body button").all()] == before
    assert_says_nothing_of_ranking(table)
    assert_covers_no_card(table)
    page.locator("#result-news").press("ArrowDown")  # which scrolls it, and chooses no card
    expect(page.locator("#result-news")).to_be_focused()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.set_viewport_size({"width": 568, "height": 320})
    assert_covers_no_card(table)
    table.intercept("**/trophies/", lambda route: route.fulfill(body="null"))  # as with no answer
    table.button("Unlocked: Waves backs").click()
    page.check("#settings-dialog [value=waves]")


def test_a_lost_daily_is_tried_again_on_the_same_cards(easy_server, new_table):
    table = new_table(phone(320, 568), at=easy_server)
    page = table.page
    page.clock.install()
    table.intercept("**/news/", lambda route: route.abort())
    page.goto("/daily/")
    expect(page.locator("#start")).to_be_in_viewport(ratio=1)
    page.click("#start")
    table.wait_for_deal()
    table.prefer(welcomed=True)
    first = table.server_game()
    table.button("Give up").click()
    assert_says_nothing_of_ranking(table)
    table.button("Yes, give up").click()
    expect(page.locator("#result-note")).to_contain_text("counts for your streak")
    expect(page.locator("#result .primary")).to_have_text("Try again")
    expect(page.locator("#result-solution")).to_be_hidden()
    assert_says_nothing_of_ranking(table)

    page.clock.fast_forward("24:00:00")
    expect(page.locator("#result-note")).to_contain_text("month's medal")
    with page.expect_request(f"**/daily/{first['clock_at'][:10]}/games/"):
        table.button("Try again").click()
    expect(page.locator("#result")).to_be_hidden()
    expect(page.locator("#deal-name")).to_contain_text("Daily · ")
    second = table.server_game()
    assert (second["board"], second["status"]) == (first["board"], "playing")
    table.forgive("ERR_FAILED")


def test_giving_up_asks_first_and_leads_to_the_winning_line(table):
    page = table.start(TRAP, *"DDD", max_recycles=0).page
    table.tool("give-up").click()
    expect(table.button("Play on")).to_be_focused()
    page.keyboard.press("Enter")
    assert table.server_game()["status"] == "playing"
    table.give_up()
    page.keyboard.press("Escape")
    expect(page.locator("#result")).to_be_hidden()
    page.keyboard.press("Enter")  # on Details
    page.keyboard.press("Shift+Tab")
    expect(table.button("New game")).to_be_focused()
    page.get_by_role("link", name="Show me how it is won").click()
    expect(page.locator("#line-note")).to_contain_text("after move 1: the last chance")
    expect(table.card("AC")).not_to_have_attribute("data-pile", "waste")
    page.go_back()
    table.button("Try again").click()
    expect(page.locator("#deal-name")).to_have_text("Practice")


def test_the_result_on_a_low_laptop_leaves_the_foundations_in_the_top_row(new_table):
    table = new_table({"viewport": {"width": 1280, "height": 564}}).start(OPENING, "D")
    table.give_up()
    table.page.evaluate("new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))")
    assert table.page.locator("#board").bounding_box()["height"] < 440
    assert table.slot("S")["y"] == table.slot("stock")["y"]


def test_a_result_outlasts_a_change_of_view_and_a_reload(table):
    table.start(OPENING, "D").prefer(welcomedToSheet=True).give_up()
    table.page.keyboard.press("s")
    table.button("View").click()
    table.reload()
    expect(table.page.locator("#result")).to_be_visible()
    table.page.click("#result-close")
    expect(table.tool("give-up")).to_be_disabled()


def test_new_offers_to_share_and_give_up_only_in_the_sheet_which_has_no_menu(table):
    offered = table.start(OPENING).prefer(welcomedToSheet=True).page.locator("#this-game :visible")
    table.button("New").click()
    expect(offered).to_have_text(["Same deal again"])
    table.page.keyboard.press("Escape")
    table.page.keyboard.press("s")
    table.button("File").click()
    expect(offered).to_have_count(3)
    table.page.click("#new-give-up")
    table.page.click("#offer .primary")
    expect(table.page.locator("#offer")).to_contain_text("Sheet closed")


def test_a_shared_deal_keeps_its_options_after_a_reload_and_a_paste(new_table):
    rules = {"draw": 3, "scoring": "vegas", "max_recycles": 5}
    table = new_table(permissions=["clipboard-read", "clipboard-write"]).start(OPENING, **rules)
    page, shared, link = table.page, table.server_game(), table.share()
    table.button("New").click()
    expect(page.locator("#new-more")).to_have_attribute("open", "")
    page.get_by_label("Draw 1").check()
    page.get_by_label("Typed").check()
    page.get_by_label("52 cards").fill(link)
    expect(page.get_by_label("Draw 3")).to_be_checked()
    page.context.clear_cookies(name="klondike_session")  # so that the link is a friend's
    table.button("Deal").click()
    page.wait_for_url(f"**/deals/{OPENING.replace(' ', '')}/*")
    table.wait_for_deal()
    dealt = table.server_game()
    assert dealt["id"] != shared["id"]
    assert (dealt["board"], dealt["rules"]) == (shared["board"], shared["rules"])


def test_the_welcome_and_new_fit_a_small_phone_in_german(new_table):
    page = new_table(phone(320, 480), locale="de").page
    page.goto("/")
    expect(page.locator("#help-title")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Enter")
    page.click("#new")
    expect(page.locator("#new-dialog :is(input, select):visible")).to_have_count(5)
    page.click("#new-more summary")
    for choice in page.locator("#new-dialog .segments label").all():
        box = choice.bounding_box()
        assert 12 < box["x"] < box["x"] + box["width"] < 308


def test_a_races_results_wait_for_the_cascade(easy_server, new_table):
    table = new_table(phone(), at=easy_server, **MOTION)
    lobby(table, easy_server.guest())
    table.button("Start the race").click()
    table.wait_for_deal()
    table.send(table.server_game(), *EASY_WIN[:-1])
    expect(table.page.locator("canvas.cascade")).to_be_visible()
    assert_covers_no_card(table)
    table.button("See the results").click()
    expect(table.page.locator("#watching")).to_be_visible()
    expect(table.page.locator("#result")).to_be_hidden()
