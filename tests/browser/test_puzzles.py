"""The puzzle page, on shipped puzzles that are picked by what they hold."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.engine import Action
from games.puzzles.rules.catalogue import catalogue
from scripts.check_puzzles import search
from tests.browser.puzzling import card_moves, in_stock, make, puzzle_on, solve, wrong_move
from tests.browser.table import Table, phone

pytestmark = pytest.mark.slow
ATTEMPTS = "**/puzzles/*/attempts/"


def places_of(puzzle, card):
    moves = search.card_moves(puzzle.board, puzzle.rules)
    return {str(move) for move, _ in moves if move.card == card}


def a_puzzle(fits=lambda puzzle: True):
    """A short one in draw 3 that begins with a stock card, and can be got wrong."""
    return next(
        puzzle
        for puzzle in catalogue().values()
        if puzzle.card_moves in (2, 3, 4)
        and puzzle.rules.draw == 3
        and puzzle.solution[0] is Action.DRAW
        and fits(puzzle)
        and wrong_move(puzzle)
    )


def first_card(puzzle):
    return card_moves(puzzle)[0][:2]


def opened(table, puzzle):
    table.page.goto(f"/puzzles/{puzzle.id}/")
    puzzle_on(table)
    return table.page


def results(table):
    return table.page.request.get("/api/v1/puzzles/").json()


def test_a_solved_puzzle_is_rated_and_the_next_comes_without_a_page_load(new_table):
    table = new_table(**phone())
    page = table.page
    page.goto("/puzzles/next/")
    first = puzzle_on(table)
    expect(page.locator("#outcome")).to_be_empty()
    expect(page.locator("#next")).to_be_hidden()
    solve(table)
    expect(page.locator("#outcome .gain")).to_be_visible()
    expect(page.locator("#outcome")).to_contain_text(f"Your rating: {results(table)['rating']}?")
    expect(page.locator("#outcome a")).to_have_count(len(first.themes))

    page.goto("/rules/")
    page.go_back()
    expect(page.locator("#mark")).to_have_text("Solved!")
    page.evaluate("window.isSamePage = true")
    table.button("Next").click()
    assert puzzle_on(table) != first
    assert page.evaluate("window.isSamePage")
    assert results(table)["attempted"] == 1


def test_a_wrong_move_is_taken_back_and_only_the_first_try_counts(new_table):
    table, puzzle = new_table(**phone(320, 568)), a_puzzle()
    page = opened(table, puzzle)
    expect(page.locator("#newcomer")).to_be_visible()
    make(table, wrong := wrong_move(puzzle))
    expect(page.locator("#mark.wrong")).to_contain_text("Not that")
    expect(page.locator(".card.blamed")).to_have_attribute("data-card", wrong[:2])
    expect(page.get_by_text("The move is taken back.")).to_be_attached()
    expect(page.locator("#moves-left")).to_have_text(f"{puzzle.card_moves} moves left")
    expect(page.locator("#outcome")).to_contain_text("This puzzle")
    expect(page.locator("#outcome a")).to_have_count(0)  # a theme is a hint

    first, *rest = card_moves(puzzle)
    make(table, first)
    expect(page.locator("#mark")).to_have_text("Right so far.")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    table.button("Undo").click()
    expect(page.locator("#moves-left-count")).to_have_text(str(puzzle.card_moves))
    make(table, first)
    page.reload()
    expect(page.locator("#moves-left-count")).to_have_text(str(len(rest)))
    for move in rest:
        make(table, move)
    expect(page.locator("#mark")).to_have_text("Solved, on another try.")
    expect(page.locator(".card.turned:not([data-card])")).to_have_count(1)
    assert (results(table)["attempted"], results(table)["solved"]) == (1, 0)


def test_a_tap_draws_to_a_card_and_asks_where_it_goes_if_that_matters(new_table):
    def has_a_choice(puzzle):
        card = first_card(puzzle)
        return card[0] not in "A2K" and len(places_of(puzzle, card)) == 2

    table, puzzle = new_table(**phone()), a_puzzle(has_a_choice)
    page = opened(table, puzzle)
    card, to = card_moves(puzzle)[0].split(">")
    page.locator("[data-reach=never]").first.tap(force=True)
    expect(page.locator("#toast")).to_contain_text("no draw brings it up")
    page.locator(f"[data-reach=pass]:not([data-stock-card='{card}'])").last.tap()
    in_stock(table, card).tap()  # though it may have been drawn past
    expect(table.card(card)).to_have_attribute("data-pile", "waste")
    in_stock(table, card).tap()
    expect(page.locator(".open-place")).to_have_count(2)
    expect(table.card(card)).to_have_attribute("data-pile", "waste")
    pile = card[1] if to == "F" else to
    page.touchscreen.tap(*table.centre(pile))
    expect(table.card(card)).to_have_attribute("data-pile", pile)
    expect(page.locator("#mark")).to_have_text("Right so far.")


def test_a_first_tap_never_plays_the_card_that_is_already_up(table):
    def is_playable(puzzle):
        return puzzle.board.waste and len(places_of(puzzle, puzzle.board.waste[-1])) == 1

    page = opened(table, puzzle := a_puzzle(is_playable))
    in_stock(table, card := puzzle.board.waste[-1]).click()
    expect(page.locator("#announcer")).to_contain_text("Waste:")
    expect(table.card(card)).to_have_attribute("data-pile", "waste")
    in_stock(table, card).click()
    expect(page.locator("#mark")).to_have_class(re.compile("go_on|wrong"))


def test_a_card_is_dragged_straight_from_the_laid_out_stock(table):
    page = opened(table, puzzle := a_puzzle())
    card, to = card_moves(puzzle)[0].split(">")
    in_stock(table, card).hover()
    page.mouse.down()
    page.mouse.move(*table.centre(card[1] if to == "F" else to), steps=4)
    page.mouse.up()
    expect(page.locator("#mark")).to_have_text("Right so far.")
    expect(in_stock(table, card)).to_have_count(0)


def test_the_solution_steps_both_ways_with_its_reasons(table):
    page = opened(table, puzzle := a_puzzle())
    with page.expect_response(ATTEMPTS) as answer:
        table.button("Show the solution").click()
    reasons = [step["reason"] for step in answer.value.json()["steps"]]
    expect(page.locator(".card.turned")).to_have_count(1)  # it has played by itself
    expect(page.locator("#mark")).to_have_text(reasons[-1])
    for _ in reasons:
        page.keyboard.press("ArrowLeft")
    expect(page.locator("#mark")).to_have_text(reasons[0])
    table.button("Step forward").click()
    expect(page.locator("#step-number")).to_have_text(f"2/{len(reasons)}")
    table.button("Start again").click()
    solve(table, puzzle)
    assert results(table)["solved"] == 0


def test_an_ending_finishes_by_itself(table):
    endings = (each for each in catalogue().values() if not each.card_moves)
    page = opened(table, next(each for each in endings if each.solution[-2] is not Action.DRAW))
    expect(page.locator("#goal")).to_have_text("Win from here")
    solve(table)
    expect(page.locator("[data-pile=S]")).to_have_count(13)
    expect(page.locator("#outcome")).to_contain_text("This puzzle")
    assert results(table)["solved"] == 1


def test_a_streak_counts_to_its_first_miss(table):
    page = table.page
    page.goto("/puzzles/streak/")
    solve(table)
    expect(page.locator("#facts")).to_contain_text("Streak 1, best 1")
    table.button("Next").click()
    puzzle_on(table)
    table.button("Show the solution").click()
    expect(page.locator("#outcome")).to_contain_text("Your streak ends at 1.")
    table.button("New streak").click()
    expect(page.locator("#facts")).to_contain_text("Streak 0, best 1")


def test_a_streak_that_went_on_elsewhere_is_not_said_to_be_over(table):
    page = table.page
    page.goto("/puzzles/streak/")
    puzzle_on(table)
    other = Table(page.context.new_page())
    other.page.goto("/puzzles/streak/")
    solve(other)
    expect(other.page.locator("#facts")).to_contain_text("Streak 1")
    table.button("Show the solution").click()
    expect(page.locator("#note")).to_contain_text("This try does not count.")
    expect(page.locator("#facts")).not_to_contain_text("Streak")
    page.get_by_role("button", name="Next", exact=True).click()
    expect(page.locator("#facts")).to_contain_text("Streak 1")


def test_a_result_that_waited_for_a_signal_shows_when_it_returns(table):
    page = table.page
    table.tolerate("ERR_")
    page.goto("/puzzles/next/")
    puzzle = puzzle_on(table)
    page.context.set_offline(True)
    solve(table, puzzle)
    expect(page.locator("#note")).to_have_text("Your result is rated when the signal returns.")
    page.context.set_offline(False)
    expect(page.locator("#outcome .gain")).to_be_visible()
    expect(page.locator("#note")).to_be_empty()
    assert results(table)["rated_attempts"] == 1


def test_with_nothing_to_retry_the_page_says_so_and_leads_on(table):
    table.page.goto("/puzzles/retry/")
    expect(table.page.locator("#mark")).to_contain_text("No puzzle is due")
    table.forgive("404")
    table.page.get_by_role("link", name="More puzzles").click()
    puzzle_on(table)


def test_the_dailys_link_names_its_puzzle(new_table):
    table = new_table(permissions=["clipboard-read", "clipboard-write"])
    table.page.goto("/puzzles/daily/")
    puzzle = puzzle_on(table)
    table.button("Copy a link to this puzzle").click()
    expect(table.page.locator("#toast")).to_have_text("Link copied")
    assert table.page.evaluate("navigator.clipboard.readText()").endswith(f"/puzzles/{puzzle.id}/")


def test_an_attempt_whose_answer_is_lost_counts_once(table):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page = table.page
    table.tolerate("ERR_FAILED")
    page.goto("/puzzles/next/")
    first = puzzle_on(table)
    table.intercept(ATTEMPTS, lose_the_answer, times=1)
    with page.expect_event("requestfailed"):
        solve(table)
    page.reload()
    expect(page.locator("#mark")).to_have_text("Solved!")
    table.button("Next").click()
    assert puzzle_on(table) != first
    assert [results(table)[name] for name in ("rated_attempts", "solved")] == [1, 1]


def test_a_portals_answer_is_not_taken_for_the_servers(table):
    def portal(route):
        route.fulfill(content_type="text/html", body="<h1>Hotel wifi</h1>")

    page = table.page
    table.intercept(re.compile("/api/v1/puzzles/next/"), portal, times=1)
    page.goto("/puzzles/next/")
    expect(page.locator("#mark")).to_contain_text("Another page answered instead.")
    page.locator("#reload").click()
    table.intercept(ATTEMPTS, portal, times=1)
    first = solve(table)
    expect(page.locator("#error")).to_contain_text("not saved yet")
    table.button("Next").click()
    assert puzzle_on(table) != first
    assert [results(table)[name] for name in ("rated_attempts", "solved")] == [1, 1]


def test_without_the_server_the_page_finds_a_solution_itself(table):
    page = opened(table, puzzle := a_puzzle())
    table.tolerate("ERR_")
    page.context.set_offline(True)
    table.button("Show the solution").click()
    expect(page.locator("#step-number")).to_have_text(f"1/{puzzle.card_moves}")
    expect(page.locator(".card.turned")).to_have_count(1)


def test_a_puzzle_is_played_by_keys_and_typed_in_the_sheet(table):
    page = opened(table, puzzle := a_puzzle())
    (card, to), *rest = (move.split(">") for move in card_moves(puzzle))
    page.locator("#stock-row [tabindex='0']").focus()
    order = [*puzzle.board.waste, *puzzle.board.stock]
    for _ in range(order.index(card) - max(0, len(puzzle.board.waste) - 1)):
        page.keyboard.press("ArrowRight")
    expect(in_stock(table, card)).to_be_focused()
    expect(in_stock(table, card)).to_have_accessible_name(re.compile("comes up"))
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_contain_text("Waste:")
    page.keyboard.press(to.lower())
    expect(page.locator("#mark")).to_have_text("Right so far.")

    page.keyboard.press("s")
    expect(page.locator("#sheet .cursor")).to_be_visible()
    expect(page.locator("#board")).to_be_hidden()
    for card, to in rest:
        page.fill("#formula", f"{card} {to}")
        page.keyboard.press("Enter")
    expect(page.locator("#mark")).to_have_class("right")
    expect(page.locator("#sheet .turned")).to_have_count(1)
    expect(page.locator("#more-puzzles")).to_be_focused()


@pytest.mark.parametrize("screen", [(390, 844), (320, 568), (844, 390)])
def test_a_full_stock_is_on_one_screen_with_the_board(new_table, screen):
    table = new_table(**phone(*screen))
    fullest = max(catalogue().values(), key=lambda each: len(each.board.stock + each.board.waste))
    page = opened(table, fullest)
    for part in ("#stock-row button", ".slot", "#solution"):
        for each in page.locator(part).all():
            expect(each).to_be_in_viewport(ratio=0.99)
    assert page.locator("#stock-row button").first.bounding_box()["width"] >= 20


def test_axe_finds_nothing_serious_before_or_after_a_try(table):
    page = opened(table, a_puzzle())
    faults = Axe().run(page).response["violations"]
    table.button("Show the solution").click()
    expect(page.locator("#outcome a").first).to_be_visible()
    faults += Axe().run(page).response["violations"]
    assert [each["id"] for each in faults if each["impact"] in ("serious", "critical")] == []
