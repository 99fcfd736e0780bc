from math import dist

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.lessons.novice import useful_moves
from games.engine import Action, State, numbered
from games.puzzles.rules.lessons.course import BASICS, FIRST_DEAL, FIRST_RULES, STRATEGY
from games.puzzles.rules.lessons.lesson import StockRow
from tests.browser.puzzling import card_moves, make
from tests.browser.table import phone

pytestmark = pytest.mark.slow

DOUBLE_TAP_MS, DOUBLE_TAP_PX = 350, 30  # as in js/lib/double-tap.js


def finger_on(table):
    """Makes each move by a tap, and never so soon after the last that they are a double tap."""
    last = (0, 0)

    def touch(move):
        nonlocal last
        point = table.centre("stock") if move is Action.DRAW else table.point(move.card)
        if move is not Action.DRAW and dist(point, last) < DOUBLE_TAP_PX:
            table.page.wait_for_timeout(DOUBLE_TAP_MS)
        table.page.touchscreen.tap(*point)
        last = point

    return touch


def first_game_by_taps():
    """The moves of a player who taps the first card that can move, and otherwise draws."""
    state = State.start(numbered(FIRST_DEAL), FIRST_RULES)
    while not state.can_finish:
        moves = list(useful_moves(state.board))
        move = moves[0] if moves else Action.DRAW
        if moves and move.column is not None:  # a tap picks the next column to the right
            columns = enumerate(state.board.tableau)
            start = next((index for index, (_, up) in columns if move.card in up), -1)
            places = [each for each in moves if each.card == move.card]
            move = next((each for each in places if each.column > start), move)
        state = state.play(move)
        assert state.seq < 200
    return state.path


def test_a_newcomer_on_a_phone_goes_from_the_first_lesson_to_a_won_game(new_table):
    table = new_table(phone())
    page, touch = table.page, finger_on(table)
    page.goto("/")
    table.wait_for_deal()
    table.prefer(oneGestureRecycle=False)  # so that each draw of a solution is one tap
    page.get_by_role("link", name="New to Klondike? Start with the lessons").tap()
    for lesson in BASICS:
        page.tap("#go-on")
        expect(page.locator("h1")).to_have_text(lesson.title)
        for exercise in lesson.exercises:
            expect(page.locator("#goal")).not_to_be_empty()
            for move in exercise.solution:
                touch(move)
            expect(page.locator("#mark.right")).to_be_visible()
            if exercise is not lesson.exercises[-1]:
                page.tap("#next")

    page.get_by_role("link", name="Play your first game").tap()
    table.wait_for_deal()
    expect(page.locator("dialog[open], #offer p")).to_have_count(0)
    page.tap("#hint")
    expect(page.locator(".card.hinted")).to_be_visible()
    table.button("Close", within="#offer").tap()
    for move in first_game_by_taps():
        touch(move)
        table.settle()
    expect(page.locator("#result-title")).to_have_text("You won!")

    page.get_by_role("link", name="Next lesson").tap()
    expect(page.locator("h1")).to_have_text(STRATEGY[0].title)
    page.locator("main").get_by_role("link", name="Lessons").tap()
    expect(page.get_by_role("img", name="Done")).to_have_count(len(BASICS) + 1)


@pytest.mark.full
def test_the_page_agrees_with_the_engine_on_each_lesson_in_strategy(table):
    page = table.page
    page.clock.install()
    page.goto(f"/lessons/{STRATEGY[0].slug}/")
    table.prefer(oneGestureRecycle=False)
    for lesson in STRATEGY:
        for exercise in lesson.exercises:
            expect(page.locator("#mark")).to_contain_text(exercise.task[0].words())
            is_marked = exercise.stock_row is StockRow.MARKED
            for move, reason in exercise.traps.items():
                make(table, move) if is_marked else table.play(move)
                expect(page.locator("#mark.wrong")).to_contain_text(reason.words())
                page.clock.fast_forward(1000)
            for move in card_moves(exercise) if is_marked else exercise.solution:
                make(table, move) if is_marked else table.play(move)
            expect(page.locator("#mark.right")).to_be_visible()
            if exercise is not lesson.exercises[-1]:
                page.click("#next")
        for theme in lesson.themes:
            expect(page.locator(f"a[href='/puzzles/next/?theme={theme}']")).to_be_visible()
        page.click("#go-on")
    expect(page.locator(".course")).to_contain_text("6 of 12")


def test_a_lesson_by_keyboard_outlasts_a_reload_and_a_dead_connection(table):
    page = table.page
    page.goto("/lessons/empty-columns/")
    table.drag("9C", "3")
    expect(page.locator("#toast")).to_have_text("Only a King may fill an empty column.")
    page.locator("[data-slot='5']").focus()
    page.keyboard.press("Enter")
    expect(page.locator("#next")).to_be_focused()
    page.keyboard.press("Enter")
    page.reload()
    expect(page.get_by_role("img", name="Step 2 of 2")).to_be_visible()
    assert Axe().run(page).response["violations"] == []

    page.context.set_offline(True)
    table.tolerate("ERR_INTERNET_DISCONNECTED")
    for card, words in ("7D", "7 of diamonds to column 4"), ("KH", "King of hearts to column 1"):
        page.click("#show-move")
        expect(page.locator("#mark")).to_contain_text(words)
        table.click(card)
    expect(page.locator("#mark.right")).to_have_text("Lesson done!")
    page.goto("about:blank")
    page.context.set_offline(False)
    page.goto("/lessons/")
    expect(page.locator(".course")).to_contain_text("1 of 12")
    assert Axe().run(page).response["violations"] == []
