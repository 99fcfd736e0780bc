import pytest
from playwright.sync_api import expect

from tests.browser.table import WINNING_MOVE, phone
from tests.decks import BLUNDER, BLUNDERED

pytestmark = pytest.mark.usefixtures("warm_server")
ANALYSED = {"timeout": 30_000}  # it waits behind other tests' analyses


def open_analysis(table):
    page = table.start(BLUNDER, *BLUNDERED, draw=3).page
    table.send(game := table.server_game(), "R")
    page.goto(f"/replays/{game['id']}/#review")
    expect(page.locator("#mistakes li")).to_have_count(1, **ANALYSED)
    return page


@pytest.mark.slow
def test_a_hint_gives_the_coachs_move_and_why(table):
    page = table.start(BLUNDER, *BLUNDERED[:-1], draw=3).page
    page.locator("#hint").click()
    expect(page.locator("#offer")).to_contain_text("Move 4♣ onto 5♥. That turns over a card.")
    expect(page.locator(".hinted").first).to_have_attribute("data-card", "4C")
    table.button(WINNING_MOVE).click()
    expect(page.locator("#offer")).to_contain_text("found by looking at the hidden cards")


@pytest.mark.slow
def test_an_analysis_opens_at_the_mistake_and_plays_the_better_plan(table):
    page = open_analysis(table)
    expect(page.locator("#mistakes")).to_contain_text("Move 9: Jack of clubs to column 7")
    expect(page.locator("#moves")).to_have_text("8/9")
    expect(page.locator(".hinted").first).to_have_attribute("data-card", "JC")
    expect(page.locator("#chances .dot")).to_have_count(1)

    table.button("Watch the better plan").click()
    expect(table.card("4C")).to_have_attribute("data-pile", "3")
    table.button("Back to the game").click()
    expect(table.card("4C")).to_have_attribute("data-pile", "6")


@pytest.mark.slow
def test_a_mistake_is_practised_on_a_phone(new_table):
    table = new_table(**phone())
    page = open_analysis(table)
    page.get_by_role("link", name="Practise my mistakes").click()
    expect(table.card("JC")).to_have_attribute("data-pile", "waste")
    page.touchscreen.tap(*table.point("JC"))
    expect(page.locator("#mark")).to_contain_text("Not that")

    page.locator("#restart").click()
    page.route("**/mistakes/9/", lambda route: route.abort(), times=1)
    page.touchscreen.tap(*table.point("4C"))
    expect(page.locator("#error")).not_to_be_empty()
    expect(table.card("3S")).to_have_count(0)  # the card under it
    table.forgive("ERR_FAILED")

    page.locator("summary").last.click()
    table.button("4 of clubs to column 3").click()
    expect(page.locator("#mark")).to_contain_text("Right!")
    page.locator("#next").click()
    expect(page.locator("main")).to_contain_text("nothing to practise")


@pytest.mark.slow
def test_a_mistake_is_practised_in_two_taps_and_its_answer_drops_the_choice(new_table):
    table = new_table(**phone())
    page = open_analysis(table)
    assert table.slot("stock")["y"] < table.slot("1")["y"]  # upright, despite the graph
    page.get_by_role("link", name="Practise my mistakes").click()
    expect(table.card("JC")).to_have_attribute("data-pile", "waste")
    table.prefer(tapToPlace=True)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))  # so that the answer stands still
    page.touchscreen.tap(*table.point("JC"))
    expect(page.locator(".chosen")).to_have_count(1)
    table.button("Show the answer").click()
    expect(page.locator(".chosen, .open-place")).to_have_count(0)

    table.button("Start again").click()
    page.touchscreen.tap(*table.point("4C"))
    page.touchscreen.tap(*table.centre("3"))
    expect(page.locator("#mark")).to_contain_text("Right!")


@pytest.mark.slow
def test_a_hint_fits_a_phone(new_table):
    page = new_table(**phone()).start(BLUNDER, *BLUNDERED[:-1], draw=3).page
    page.locator("#hint").click()
    expect(page.get_by_role("button", name=WINNING_MOVE)).to_be_in_viewport(ratio=1)
    expect(page.locator("#offer")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_an_analysis_comes_by_itself_after_a_lost_connection(table):
    table.page.route("**/analysis/", lambda route: route.abort(), times=1)
    expect(open_analysis(table).locator("#analysis-retry")).to_be_hidden()
    table.forgive("ERR_FAILED")


@pytest.mark.slow
def test_practice_takes_moves_while_it_waits_for_a_mark(table):
    page = open_analysis(table)
    page.get_by_role("link", name="Practise my mistakes").click()
    page.locator("summary").last.click()
    held = []
    page.route("**/api/**/mistakes/9/", lambda route: held.append(route))
    for _ in range(3):
        table.button("turning the stock").click()
    expect(page.locator("#mark")).to_have_text("Checking…")
    table.button("Start again").click()
    assert [route.request.post_data_json["moves"] for route in held][:2] == [["D"], ["D", "D"]]
