"""The review and practice pages, on a stored analysis, so that no test rests on the coach."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import phone
from tests.decks import BLUNDER, BLUNDERED

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("warm_server")]
CAUSE = "Taking J♣ now means that 8♦ never comes up."
STORE = """
game = Game.objects.get(public_id={id!r})
chances = [[0, 0.7], [8, 0.9], [9, 0.4], [10, 0.4]]
analysis = Analysis.objects.create(game=game, accuracy=61, ending="mistake", chances=chances)
for seq, move, chance, loss, theme, cause, cards in (
    (9, "JC>7", 0.9, 0.5, "stock_order", {cause!r}, "JC 8D 7D"),
    (10, "R", 0.4, 0.4, "gave_up", "It could go on.", ""),
):
    analysis.mistakes.create(
        seq=seq, move=move, plan="4C>3", reason=["Move 4♣.", {{}}], chance=chance, loss=loss,
        theme=theme, cause=[cause, {{}}], cards=cards,
    )
"""


@pytest.fixture
def review(server):
    """Opens the review of a game with two mistakes: the ninth move, and giving up after it."""

    def open_it(table):
        page = table.start(BLUNDER, *BLUNDERED, draw=3).page
        table.send(game := table.server_game(), "R")
        server.shell(STORE.format(id=game["id"], cause=CAUSE))
        page.goto(f"/replays/{game['id']}/#review")
        expect(page.locator("#cause")).to_have_text(CAUSE)
        return page

    return open_it


def practise(table):
    table.page.get_by_role("link", name="Practise my mistakes").click()
    expect(table.page.locator("#task")).to_be_visible()
    expect(table.card("JC")).to_have_attribute("data-pile", "waste")


def expect_the_mistake_marked(page):
    expect(page.locator(".card.blamed")).to_have_attribute("data-card", "JC")
    expect(page.locator(".card.named")).to_have_attribute("data-card", "7D")
    expect(page.locator("#stock .marked")).to_have_text(["8♦"])
    expect(page.locator(".hinted")).to_have_count(0)


def test_a_review_opens_at_the_worst_mistake_and_plays_the_better_plan(new_table, review):
    page = review(table := new_table(**phone(390, 664)))
    for part in "#theme", "#cause", ".card.blamed":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.9)
    assert table.slot("stock")["y"] < table.slot("1")["y"]  # upright, despite the graph
    expect(page.locator("#theme")).to_have_text("Stock out of step")
    expect(page.locator("#played")).to_contain_text("Move 9: Jack of clubs to column 7")
    expect(page.locator("#moves")).to_have_text("8/9")
    expect(page.locator("#chance")).to_have_text("The coach wins 90% of games from here")
    expect(page.locator("#chances .dot")).to_have_count(2)
    points = page.locator("#chances polyline").get_attribute("points").split()
    assert points[:2] == ["0,30", "70,30"]  # 70% until the eighth move
    expect_the_mistake_marked(page)

    table.button("Watch the better plan").click()
    expect(table.card("4C")).to_have_attribute("data-pile", "3")
    expect(page.locator(".blamed, .named")).to_have_count(0)
    table.button("Back to the game").click()
    expect(table.card("4C")).to_have_attribute("data-pile", "6")

    table.button("Move 10").click()
    expect(page.locator("#played")).to_contain_text("Move 10: giving up")
    page.get_by_label("Move", exact=True).fill("1")
    expect(page.locator("#stock li", has_text="?")).to_have_count(21)


def test_trying_again_starts_at_the_position_on_the_board(table, review):
    page = review(table)
    for step, copied in (None, 8), ("3", 3), ("10", 9):  # the last is after the game has ended
        if step:
            page.go_back()
            expect(page.locator("#lesson")).to_be_visible()
            page.get_by_label("Move", exact=True).fill(step)
        table.button("Try again from here").click()
        page.wait_for_url("**/games/*/")
        assert table.server_game()["seq"] == copied


def test_the_sheet_marks_a_mistake_in_its_cells(table, review):
    page = review(table)
    page.context.add_cookies([{"name": "klondike_view", "value": "sheet", "url": page.url}])
    page.reload()
    expect(page.locator(".grid .blamed")).to_have_text("JC")
    expect(page.locator(".grid .named")).to_have_text("7D")


def test_a_wrong_answer_teaches_and_leaves_the_board_ready(new_table, review):
    page = review(table := new_table(**phone(360, 640)))
    practise(table)
    expect(page.locator("#left")).to_have_text("2 positions are left to get right.")
    expect(page.locator("#lesson")).to_be_hidden()
    expect(page.locator(".blamed, .named, .marked")).to_have_count(0)

    page.touchscreen.tap(*table.point("JC"))
    expect(page.locator("#mark")).to_contain_text("Not that")
    expect(page.locator("#cause")).to_have_text(CAUSE)
    cause, buttons = (page.locator(part).bounding_box() for part in ("#cause", "#restart"))
    assert cause["y"] + cause["height"] <= buttons["y"]
    expect(page.locator("#better")).to_be_empty()
    expect_the_mistake_marked(page)

    table.intercept("**/mistakes/9/", lambda route: route.abort(), times=1)
    page.touchscreen.tap(*table.point("4C"))
    expect(page.locator("#error")).not_to_be_empty()
    expect(table.card("3S")).to_have_count(0)  # the card under it
    table.forgive("ERR_FAILED")

    page.locator("summary").last.click()
    table.button("4 of clubs to column 3").click()
    expect(page.locator("#mark")).to_contain_text("Right!")
    expect(page.locator("#better")).to_have_text("Better: Move 4♣.")
    expect(page.locator("#left")).to_be_hidden()

    page.locator("#next").click()
    expect(table.card("JC")).to_have_attribute("data-pile", "7")  # where the game was given up
    page.touchscreen.tap(*table.point("4C"))
    expect(page.locator("#theme")).to_have_text("Gave up early")
    page.locator("#next").click()
    expect(page.locator("main")).to_contain_text("nothing to practise")


def test_a_mistake_is_practised_in_two_taps_and_its_answer_drops_the_choice(new_table, review):
    page = review(table := new_table(**phone()))
    practise(table)
    table.prefer(tapToPlace=True)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))  # so that the answer stands still
    page.touchscreen.tap(*table.point("JC"))
    expect(page.locator(".chosen")).to_have_count(1)
    table.button("Show the answer").click()
    expect(page.locator(".chosen, .open-place")).to_have_count(0)
    expect(page.locator("#mark")).to_contain_text("Start again to play it yourself")

    table.button("Start again").click()
    page.touchscreen.tap(*table.point("4C"))
    page.touchscreen.tap(*table.centre("3"))
    expect(page.locator("#mark")).to_contain_text("Right!")


def test_an_analysis_comes_by_itself_after_a_lost_connection(table, review):
    table.intercept("**/analysis/", lambda route: route.abort(), times=1)
    expect(review(table).locator("#analysis-retry")).to_be_hidden()
    table.forgive("ERR_FAILED")


def test_practice_takes_moves_while_it_waits_for_a_mark(table, review):
    page = review(table)
    practise(table)
    page.locator("summary").last.click()
    held = table.hold("**/api/**/mistakes/9/")
    for _ in range(3):
        table.button("turning the stock").click()
    expect(page.locator("#mark")).to_have_text("Checking…")
    table.button("Start again").click()
    assert [route.request.post_data_json["moves"] for route in held][:2] == [["D"], ["D", "D"]]


def test_in_practice_one_tap_recycles_and_draws(table, review):
    page = review(table)
    practise(table)
    table.hold("**/api/**/mistakes/9/")
    expect(page.locator(".card[data-pile=stock]")).to_have_count(0)
    table.draw()
    expect(page.locator(".card[data-pile=waste]")).to_have_count(3)
