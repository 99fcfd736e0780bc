"""A player's own screen at a shared table."""

import json

import pytest
from playwright.sync_api import expect

from games.engine import CARDS, Rules, State, parse_deck, parse_move
from tests.browser.conftest import NETWORK_NOISE
from tests.browser.network import Link
from tests.browser.sharing import deal_table, expect_piles, sit_down
from tests.browser.table import MOTION, double_tap, phone
from tests.decks import EASY, HOPELESS, arranged

pytestmark = pytest.mark.slow

ANN = arranged("2H", "3H", "AS", "4S", "5C", "6C", "7C", stock="9D")
BOB = arranged("AH", "2H", "3H", "AC", "2C")
NOTE_FLIGHTS = """() => {
  window.flights = [];
  new MutationObserver((changes) => {
    for (const node of changes.flatMap(({addedNodes}) => [...addedNodes]))
      if (node.matches(".card-flight")) flights.push(node.querySelector(".front").dataset.code);
  }).observe(document.body, {childList: true});
}"""
CHANGE_THE_CLOCK = """() => {
  document.body.getBoundingClientRect();
  console.timeStamp();
  document.getElementById("time").textContent = "0:00";
  document.body.getBoundingClientRect();
  console.timeStamp();
}"""


@pytest.fixture
def link(server):
    slow = Link(server, round_trip=0.15)
    yield slow
    slow.close()


def test_the_slower_card_slides_back_with_a_name_and_later_moves_stay(server, link, new_table):
    table = new_table(phone(360, 640), at=link)
    code, (_, bob) = deal_table(server, table, [ANN, BOB])
    bob.play("AH>F")
    sit_down(table, code)
    with link.silence():
        bob.play("2H>F")
        table.click("2H")
        table.draw()
        table.click("AS")
        expect_piles(table, ["2H", 0], ["AS", 0])
    expect(table.page.locator("#toast")).to_have_text("Bob got there first with the 2 of hearts.")
    expect_piles(table, ["2H", 1], ["AS", 0])
    table.settle()
    assert (table.piles()["1"], table.piles()["waste"]) == (["2H"], ["9D"])

    with link.silence():
        table.drag("3H", "S")  # any suit's piles stand for the card's own
        link.cut()
    table.settle()
    table.reload()
    expect_piles(table, ["3H", 0], ["AS", 0])
    expect(table.page.locator("#score")).to_have_text("2")
    expect(table.page.locator(".others [data-seat='1']")).to_have_attribute("data-home", "2")
    table.errors[:] = [error for error in table.errors if not NETWORK_NOISE.search(error)]


def test_a_card_whose_place_goes_as_it_is_dragged_comes_back_with_a_name(server, new_table):
    table = new_table(phone(320, 568), **MOTION)
    code, (_, bob, *_) = deal_table(server, table, [ANN, BOB, BOB, BOB])
    bob.play("AH>F")
    sit_down(table, code)
    table.page.evaluate(NOTE_FLIGHTS)
    table.lift("2H", table.centre("H"))
    bob.play("2H>F")
    expect_piles(table, ["2H", 1])
    table.page.mouse.up()
    expect(table.page.locator("#toast")).to_have_text("Bob got there first with the 2 of hearts.")
    assert table.piles()["1"] == ["2H"]
    assert table.page.evaluate("flights") == ["2H"]

    double_tap(table, *table.point("3H"))
    expect_piles(table, ["3H", 0])
    table.settle()
    assert table.server_game()["seq"] == 1


def test_by_keyboard_and_in_the_spreadsheet(server, table):
    code, (_, bob) = deal_table(server, table, [ANN, BOB])
    sit_down(table, code)
    for tool in ("undo", "redo", "hint"):
        expect(table.page.locator(f"#{tool}")).to_be_hidden()
    bob.play("AH>F")
    expect(table.page.locator("#others-news")).to_have_text("Your 2 of hearts can go home.")
    for key in ("ArrowDown", "f"):
        table.page.keyboard.press(key)
    expect(table.page.locator("#announcer")).to_contain_text("2 of hearts to its foundation")
    expect(table.button("Hearts foundation: 2 of hearts from Ann")).to_be_visible()
    table.page.keyboard.press("o")
    expect(table.page.locator("#announcer")).to_contain_text("Bob has 1 card home.")

    table.page.keyboard.press("s")
    expect(table.button("Undo the last entry")).to_be_disabled()
    table.page.fill("#formula", "3H F")
    table.page.keyboard.press("Enter")
    expect(table.page.get_by_label("3 of hearts from Ann").locator("visible=true")).to_have_text(
        "3"
    )


def test_a_stuck_player_is_told_so_and_when_freed_and_may_stop(server, table):
    code, (ann, bob) = deal_table(server, table, [HOPELESS, BOB])
    ann.play(*"D" * 25)
    sit_down(table, code)
    expect(table.page.locator("#offer")).to_contain_text("You are out of moves for now.")
    bob.play("AC>F")
    expect(table.page.locator("#offer")).to_contain_text("You can move again")
    table.click("2C")
    expect_piles(table, ["2C", 0])
    table.button("Stop playing", ".tools").click()
    expect(table.page.locator("#offer")).to_contain_text("Your cards home still count")
    table.button("Yes, stop").click()
    expect(table.page.locator("#watching")).to_be_visible()


def easy_moves(cards):
    """The moves that send this many of EASY's cards home."""
    state, moves = State.start(parse_deck(EASY), Rules()), []
    for card in CARDS[:cards]:
        while card in state.board.stock or card in state.board.waste[:-1]:
            moves.append("D")
            state = state.play(parse_move("D"))
        moves.append(f"{card}>F")
        state = state.play(parse_move(moves[-1]))
    return moves


def test_finish_sends_the_last_cards_home(server, table):
    code, (ann, _) = deal_table(server, table, [EASY, BOB])
    ann.play(*easy_moves(50))
    sit_down(table, code)
    table.button("Finish").click()
    expect(table.page.locator("#results")).to_be_visible()
    expect(table.page.locator("#results-rows tr").first).to_contain_text("Ann")
    assert table.page.request.get(f"/api/v1/races/{code}/").json()["players"][0]["home"] == 52


def test_the_first_of_a_team_to_finish_is_not_told_that_every_card_is_home(server, new_table):
    table = new_table(**MOTION)
    code, (ann, bob) = deal_table(server, table, [EASY, BOB], format="team")
    ann.play(*easy_moves(52)[:-1])
    bob.play("AH>F")
    sit_down(table, code)
    expect(table.page.locator("#team-home")).to_have_text("52/104")
    table.button("Stop playing", ".tools").click()
    expect(table.page.locator("#offer")).to_contain_text("The team cannot win without your cards")
    table.button("Play on").click()
    table.button("Finish").click()
    expect(table.page.locator("#result-title")).to_have_text("All your cards are home.")


def test_a_change_of_text_does_not_restyle_the_page(server, browser, new_table):
    """It did under `:has() … *`, and here the text changes with every move of every player."""
    table = new_table(phone(360, 640))
    sit_down(table, deal_table(server, table, [ANN, BOB, BOB, BOB])[0])
    browser.start_tracing(page=table.page, categories=["devtools.timeline"])
    table.page.evaluate(CHANGE_THE_CLOCK)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    start, end = (event["ts"] for event in events if event["name"] == "TimeStamp")
    restyles = [e for e in events if e["name"] == "UpdateLayoutTree" and start <= e["ts"] <= end]
    assert sum(event["args"]["elementCount"] for event in restyles) < 200
