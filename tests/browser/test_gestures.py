import time

import pytest
from playwright.sync_api import expect

from tests.browser.table import MOTION, phone
from tests.decks import EASY, EASY_WIN, LONG_COLUMN, LONG_RUN, OPENING, arranged


@pytest.fixture
def opening(table):
    return table.start(OPENING)


def lies_in(table, card, pile):
    expect(table.card(card)).to_have_attribute("data-pile", pile)


def flick(page, start, end):
    """A finger that is still moving fast as it lifts, however slow the machine."""
    finger, now = page.context.new_cdp_session(page), time.time()
    for step, kind in enumerate(["touchStart", *["touchMove"] * 5, "touchEnd"]):
        x, y = (a + (b - a) * step / 5 for a, b in zip(start, end, strict=True))
        points = [] if kind == "touchEnd" else [{"x": x, "y": y}]
        touch = {"type": kind, "touchPoints": points, "timestamp": now + step / 200}
        finger.send("Input.dispatchTouchEvent", touch)


def test_a_click_sends_a_card_home_or_on_to_the_next_column(new_table):
    opening = new_table(**MOTION).start(OPENING)
    opening.click("AH")
    lies_in(opening, "AH", "H")
    for column in "343":
        opening.click("7H")
        lies_in(opening, "7H", column)
    opening.assert_shows_the_servers_board()


@pytest.mark.slow
def test_a_card_with_nowhere_to_go_shakes(opening):
    opening.card("JD").evaluate("card => { card.animate = () => card.classList.add('shook') }")
    opening.click("JD")
    expect(opening.card("JD")).to_contain_class("shook")
    assert opening.server_game()["seq"] == 0


@pytest.mark.slow
def test_a_card_that_could_go_home_can_reach_a_column_without_a_drag(table):
    table.visit().deal(arranged("AH", "2S"), scoring="vegas")
    table.click("AH", button="right")
    lies_in(table, "AH", "2")


def test_a_drag_keeps_its_grab_point_and_carries_the_run(opening):
    opening.drag("6S", "2")
    (x, y), before = opening.point("7H"), [opening.box("7H"), opening.box("6S")]
    opening.lift("7H", (x + 40, y + 200))
    for card, box in zip(("7H", "6S"), before, strict=True):
        assert opening.box(card) == {**box, "x": box["x"] + 40, "y": box["y"] + 200}
    opening.page.mouse.move(*opening.centre("4"))
    opening.page.mouse.up()
    assert opening.piles()["4"][-3:] == ["8C", "7H", "6S"]


@pytest.mark.slow
def test_a_drop_lands_on_the_legal_pile_that_it_overlaps_most(opening):
    (x3, y), (x4, _) = opening.centre("3"), opening.centre("4")
    for towards_4, lands in ((0.45, "3"), (0.55, "4"), (1.7, "4"), (3, "2")):
        opening.lift("7H", (x3 + (x4 - x3) * towards_4, y))
        opening.page.mouse.up()
        lies_in(opening, "7H", lands)
        assert opening.box("7H")["x"] == opening.slot(lands)["x"]
        if lands != "2":
            opening.play("U")
            lies_in(opening, "7H", "2")


@pytest.mark.slow
def test_a_drag_ends_cleanly_when_the_board_changes_under_it(new_table):
    opening = new_table(**MOTION).start(OPENING)
    opening.drag("7H", "3")
    opening.lift("7H", opening.centre("4"))
    expect(opening.page.locator(".held")).to_have_count(1)
    opening.page.keyboard.press("Control+z")
    expect(opening.page.locator(".held")).to_have_count(0)
    opening.page.mouse.up()
    lies_in(opening, "7H", "2")
    opening.assert_shows_the_servers_board()


@pytest.mark.slow
def test_a_game_is_played_by_touch_on_a_phone(new_table):
    table = new_table(phone(), **MOTION).start(OPENING)
    page = table.page
    page.touchscreen.tap(*table.centre("stock"))
    lies_in(table, "5D", "waste")
    flick(page, table.point("5D"), table.centre("5"))
    lies_in(table, "5D", "5")
    page.locator("#undo").tap()  # the tap that a fling would swallow
    lies_in(table, "5D", "waste")
    page.touchscreen.tap(*table.point("AH"))
    lies_in(table, "AH", "H")


@pytest.mark.slow
def test_a_game_is_won_by_taps_on_a_phone(new_table):
    table = new_table(phone(), **MOTION).visit().deal(EASY)
    for move in EASY_WIN[:-1]:
        table.page.touchscreen.tap(*table.point(move[:2]))
        table.page.wait_for_timeout(350)  # any sooner, and the next would be a double tap
    expect(table.page.get_by_role("heading", name="You won!")).to_be_visible()


@pytest.mark.slow
def test_the_longest_column_stays_readable_as_the_phone_turns(new_table):
    table = new_table(phone(360, 640)).start(LONG_COLUMN)
    for card in LONG_RUN.split():
        table.draw()
        table.drag(card, "7")
    assert len(table.piles()["7"]) == 19
    for width, height in ((360, 640), (640, 360)):
        table.page.set_viewport_size({"width": width, "height": height})
        table.page.evaluate(
            "new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))"
        )
        king, queen, ace = table.box("KS"), table.box("QH"), table.box("AS")
        assert ace["y"] + ace["height"] <= height
        assert ace["x"] + ace["width"] <= width
        assert queen["y"] - king["y"] >= 0.34 * king["width"]  # the rank is drawn above this line
        page_size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        assert table.page.evaluate(page_size) == [width, height]
