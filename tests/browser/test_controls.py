"""The toolbar, redo, play in two taps, keyboard layouts, and where the table's message goes."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.table import MOTION, WINNING_MOVE, phone
from tests.decks import EASY, EASY_WIN, OPENING, TRAP, arranged
from tests.languages.shipped import LANGUAGES

pytestmark = pytest.mark.slow

CRAMPED_TOOLS = """() => [...document.querySelectorAll(".tool")]
  .filter((tool) => tool.checkVisibility())
  .filter((tool) => {
    const {width, height, left, right, bottom} = tool.getBoundingClientRect();
    const isOutside = left < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5;
    return width < 44 || height < 44 || isOutside || tool.scrollWidth > tool.clientWidth;
  })
  .map((tool) => tool.id)"""
COVERED = """(selector) => {
  const a = document.getElementById("notices").getBoundingClientRect();
  return [...document.querySelectorAll(selector)].map((each) => {
    const b = each.getBoundingClientRect();
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  });
}"""
MESSAGES = "#notices > :visible"


def resize(table, width, height):
    table.page.set_viewport_size({"width": width, "height": height})
    table.page.evaluate("new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))")


def test_the_tools_are_large_enough_in_every_language_and_with_large_text(new_table):
    table = new_table().start(OPENING, "D")
    for language in LANGUAGES:
        table.page.context.set_extra_http_headers({"Accept-Language": language})
        table.reload()
        table.tool("help")
        for size in ((320, 568), (568, 320), (950, 700)):
            for text in ("100%", "150%"):
                table.page.evaluate("size => document.documentElement.style.fontSize = size", text)
                resize(table, *size)
                assert table.page.evaluate(CRAMPED_TOOLS) == [], (language, size, text)


def test_the_menu_works_by_keyboard_and_the_tap_that_closes_it_plays_nothing(new_table):
    table = new_table(phone()).start(OPENING)
    page = table.page
    page.locator("#more-tools").press("Enter")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    table.button("Close and play").click()
    expect(page.locator("#more-tools")).to_be_focused()
    table.tool("help")
    page.touchscreen.tap(*table.centre("stock"))
    expect(page.locator("#tools-menu")).to_be_hidden()
    assert "waste" not in table.piles()


def test_redo_follows_undos_across_a_reload_until_another_move_is_made(table):
    table.start(OPENING, "AH>F", "7H>3", "D")
    redo, played = table.tool("redo"), table.piles()
    expect(redo).to_be_disabled()
    for _ in range(3):  # of moves that this page never saw
        table.page.keyboard.press("Control+z")
    table.settle()
    table.reload()
    redo.click()
    table.page.keyboard.press("Control+y")
    table.page.keyboard.press("Meta+Shift+Z")
    table.assert_shows_the_servers_board()
    assert table.piles() == played
    expect(redo).to_be_disabled()

    table.page.keyboard.type("uud")
    expect(redo).to_be_disabled()
    table.page.keyboard.press("u")
    table.tool("pause").click()
    expect(redo).to_be_disabled()
    table.button("Resume").click()
    expect(redo).to_be_enabled()
    table.settle()
    table.send(table.server_game(), "7H>4")
    expect(redo).to_be_disabled()


def test_a_redo_that_the_server_refuses_slides_back_and_can_be_tried_again(table):
    refusals = [{"type": "error", "code": "illegal_move", "message": "Not now."}]

    def connect(client):
        def pass_on(frame):
            if json.loads(frame).get("seq") == 3 and refusals:
                client.send(json.dumps(refusals.pop()))
            else:
                server.send(frame)

        server = client.connect_to_server()
        client.on_message(pass_on)

    table.page.route_web_socket("**/ws/games/*/", connect)
    table.start(OPENING, "AH>F").play("U")
    table.tool("redo").click()
    expect(table.page.locator(MESSAGES)).to_have_text(["Not now."])
    assert table.piles()["1"] == ["AH"]
    table.tool("redo").click()
    table.assert_shows_the_servers_board()
    assert table.piles()["H"] == ["AH"]


def test_redo_takes_a_recycle_and_its_draw_one_at_a_time(table):
    table.start(OPENING, *"D" * 24)
    table.page.keyboard.type("duuy")
    table.assert_shows_the_servers_board()
    assert "waste" not in table.piles()
    table.page.keyboard.press("y")
    expect(table.card("5D")).to_have_attribute("data-pile", "waste")


def test_safe_cards_wait_until_nothing_is_left_to_redo(table):
    table.start(OPENING, "D", "D").prefer(autoHome=True).page.clock.install()
    for key in "uuy":
        table.page.keyboard.press(key)
        table.settle()
    table.page.clock.run_for(1000)
    assert table.piles()["1"] == ["AH"]
    table.tool("redo").click()
    expect(table.card("AH")).to_have_attribute("data-pile", "H")


def test_a_game_is_won_by_tapping_each_card_and_then_its_place(new_table):
    table = new_table(phone()).start(EASY).prefer(tapToPlace=True, stockLow=True)
    page = table.page
    for chosen in (1, 0):
        page.touchscreen.tap(*table.point("AC"))
        expect(page.locator(".chosen")).to_have_count(chosen)
        expect(page.locator("[data-slot=C].open-place")).to_have_count(chosen)
    for move in EASY_WIN[:-1]:
        page.touchscreen.tap(*table.point(move[:2]))
        page.touchscreen.tap(*table.centre(move[1]))
        table.settle()
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()


def test_two_clicks_reach_an_empty_column_on_the_felt_and_in_the_sheet(table):
    table.start(arranged("AH", "KS", "AD", "KD"), "AH>F")
    table.prefer(tapToPlace=True, welcomedToSheet=True).click("KS")
    x, y = table.centre("1")
    table.page.mouse.click(x, y + 300)
    expect(table.card("KS")).to_have_attribute("data-pile", "1")
    table.page.keyboard.type("us")
    table.page.locator(".grid td", has_text="KD").click()
    table.page.locator(".grid .open-place").click()
    expect(table.card("KD")).to_have_attribute("data-pile", "1")


def slide(table, card, *offsets, seconds=0.1):
    """Moves a card by each offset in turn. The events are stamped, however slow the machine is."""
    mouse = table.page.context.new_cdp_session(table.page)
    (x, y), now = table.point(card), table.page.evaluate("Date.now() / 1000")
    steps = [
        ("mousePressed", (0, 0), now),
        *(("mouseMoved", offset, now) for offset in offsets),
        ("mouseReleased", offsets[-1], now + seconds),
    ]
    for kind, (dx, dy), at in steps:
        event = {"type": kind, "x": x + dx, "y": y + dy, "timestamp": at}
        mouse.send("Input.dispatchMouseEvent", {**event, "button": "left", "clickCount": 1})


def test_a_tap_may_slip_but_a_card_that_is_put_back_stays(table):
    table.start(OPENING)
    slide(table, "AH", (0, 400), (0, 20))
    slide(table, "AH", (40, 100), (0, 20), seconds=1)
    assert table.piles()["1"] == ["AH"]
    for slip, seconds in (((0, -13), 0.1), ((0, -13), 1), ((40, 100), 0.1)):
        slide(table, "AH", slip, seconds=seconds)
        assert table.piles()["H"] == ["AH"]
        table.play("U")


def test_a_short_drag_goes_where_it_points_and_not_where_a_tap_would(table):
    table.start(arranged("AH", "2S"))
    slide(table, "AH", (table.box("AH")["width"] * 0.45, 0))  # the pointer is still on its place
    assert table.piles()["2"][-1] == "AH"


def test_a_game_is_won_on_a_russian_keyboard(table):
    table.start(EASY).prefer(welcomedToSheet=True)
    keyboard = table.page.context.new_cdp_session(table.page)

    def press(keys, modifiers=0):
        for key in keys:
            code = "Key" + "DZFS"["вяаы".index(key.lower())]
            event = {"key": key, "code": code, "modifiers": modifiers}
            text = {} if modifiers else {"text": key}
            keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", **event, **text})
            keyboard.send("Input.dispatchKeyEvent", {"type": "keyUp", **event})

    press("вв")
    press("яЯ", modifiers=2)  # Ctrl, the second with Caps Lock
    table.settle()
    assert (table.server_game()["seq"], "waste" in table.piles()) == (4, False)
    table.page.keyboard.press("ArrowDown")
    table.page.keyboard.press("ArrowLeft")
    for column in range(1, 8):
        for _ in range(min(column, 6)):
            press("а")  # noqa: RUF001 (Cyrillic, on the F key)
            table.settle()
        if column == 1:
            press("ы")
            expect(table.page.locator(".grid .cursor")).to_be_focused()
            press("в")
            expect(table.page.locator("#formula")).to_have_value("d")
            table.button("View").click()
        table.page.keyboard.press("ArrowRight")
    expect(table.page.get_by_role("heading", name="You won!")).to_be_visible()


def test_the_speed_setting_times_the_cards(new_table):
    table = new_table(**MOTION).start(OPENING)
    table.tool("settings").click()
    for speed, duration in (("Slow", "0.36s"), ("Fast", "0.09s"), ("Off", "0s")):
        table.page.get_by_role("radio", name=speed, exact=True).check()
        expect(table.card("AH")).to_have_css("transition-duration", duration)


@pytest.mark.usefixtures("warm_server")
def test_a_hint_covers_neither_its_cards_nor_the_stock_and_is_the_only_message(table):
    table.start(arranged("KC", "KD", "KH", "KS", "QC", "8S", "7H"))
    table.tool("hint").click()
    expect(table.button(WINNING_MOVE)).to_be_visible()
    for low in (False, True):
        table.prefer(stockLow=low)
        for size in ((375, 553), (844, 340), (320, 480)):
            resize(table, *size)
            named = ".hinted, .hinted-place, [data-slot=stock]"
            assert table.page.evaluate(COVERED, named) == [False] * 3, (low, size)
    table.page.keyboard.press("1")
    table.page.keyboard.press("ArrowDown")
    table.page.keyboard.press("f")
    expect(table.page.locator(MESSAGES)).to_have_text(
        ["The King of clubs cannot go to its foundation."]
    )


@pytest.mark.usefixtures("warm_server")
def test_a_pause_hides_a_hint_and_what_it_offers(table):
    table.start(TRAP, "D", "D", max_recycles=0).prefer(welcomedToSheet=True)
    table.tool("hint").click()
    table.button(WINNING_MOVE).click()
    undo = table.page.locator("#offer .primary")
    expect(undo).to_have_text("Undo 1 move")
    table.page.keyboard.type("ps")
    expect(table.page.locator(MESSAGES)).to_have_count(0)
    expect(table.button("Edit")).to_be_disabled()
    table.button("Resume").click()
    undo.click()
    expect(table.card("AC")).to_have_attribute("data-pile", "waste")
    expect(table.button("Redo the last entry")).to_be_enabled()


def test_a_message_that_came_under_the_busy_banner_has_its_size_once_that_goes(table):
    table.start(OPENING).page.evaluate("document.getElementById('busy').textContent = 'Busy'")
    table.tool("give-up").click()
    expect(table.page.locator(MESSAGES)).to_have_count(0)
    table.page.evaluate("document.getElementById('busy').replaceChildren()")
    expect(table.button("Yes, give up")).to_be_in_viewport(ratio=1)
