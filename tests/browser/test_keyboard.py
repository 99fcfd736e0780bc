import pytest
from playwright.sync_api import expect

from games.engine import Action, parse_move
from tests.decks import EASY, EASY_WIN, OPENING
from tests.reference import GAMES, accepted_moves, start_of


def press(table, *keys):
    for key in keys:
        table.page.keyboard.press(key)


def hears(table, text):
    expect(table.page.locator("#announcer")).to_contain_text(text)


def focused(table):
    return table.page.evaluate("document.activeElement.ariaLabel") or ""


def walk_to(table, pile):
    """By the arrow keys, listening for the pile's name as a screen reader's user would."""
    while focused(table).startswith("Column") != pile.startswith("Column"):
        press(table, "ArrowDown" if pile.startswith("Column") else "ArrowUp")
    while not focused(table).startswith(pile):
        press(table, "ArrowRight")


def pile_of(card, board):
    for number, column in enumerate(board.tableau, 1):
        if card in column.up:
            return f"Column {number}"
    return "Waste" if card in board.waste else {"C": "Cl", "D": "Di", "H": "He", "S": "Sp"}[card[1]]


@pytest.mark.slow
def test_a_game_is_won_by_keyboard_alone_with_each_move_announced(new_table):
    reference = GAMES[3]
    table = new_table().visit().prefer(oneGestureRecycle=False)
    table.deal(reference["deck"], draw=3)
    press(table, "ArrowLeft")
    state = start_of(reference)
    for move in map(parse_move, accepted_moves(reference)):
        if state.can_finish:
            break
        table.page.evaluate("document.getElementById('announcer').replaceChildren()")
        if isinstance(move, Action):
            press(table, move.lower())
        else:
            walk_to(table, pile_of(move.card, state.board))
            press(table, str(move)[-1].lower())
        expect(table.page.locator("#announcer")).not_to_be_empty()
        state = state.play(move)
    expect(table.page.get_by_role("heading", name="You won!")).to_be_visible()
    assert table.server_game()["score"] == state.play(Action.AUTO_COMPLETE).score
    press(table, "Enter")
    expect(table.page.locator("#moves")).to_have_text("0")


def test_a_game_is_finished_and_the_next_dealt_by_keyboard(table):
    table.start(EASY, *EASY_WIN[:-2])
    press(table, "ArrowLeft")
    walk_to(table, "Column 7")
    press(table, "f")
    expect(table.page.get_by_role("heading", name="You won!")).to_be_visible()
    press(table, "Enter")
    expect(table.page.locator("#moves")).to_have_text("0")


@pytest.mark.slow
def test_piles_moves_and_refusals_are_put_into_words(table):
    table.start(OPENING)
    press(table, "ArrowDown", "ArrowRight")
    assert focused(table) == "Column 2: 1 face down, 7 of hearts"
    assert table.card("7H").evaluate("card => getComputedStyle(card).outlineStyle") == "solid"
    press(table, "1")
    expect(table.page.locator("#toast")).to_have_text("The 7 of hearts cannot go to column 1.")
    press(table, "Enter")
    hears(table, "7 of hearts to column 3. Column 2: Ace of clubs.")
    press(table, "ArrowRight", "ArrowUp")
    hears(table, "8 of spades")
    press(table, "d")
    hears(table, "Waste: 5 of diamonds.")
    press(table, "u")
    hears(table, "Undone. Waste: empty.")
    walk_to(table, "Column 6")
    press(table, "Enter")
    hears(table, "The Jack of diamonds has nowhere to go.")
    press(table, "b")
    hears(table, "Stock: 24 cards. Waste: empty. Clubs foundation: empty.")
    hears(table, "Column 3: 2 face down, 8 of spades, 7 of hearts.")
    press(table, "?")
    expect(table.page.get_by_role("dialog", name="Keys")).to_be_visible()


@pytest.mark.slow
def test_settings_change_the_table_and_are_kept_for_a_guest(table):
    table.start(OPENING, draw=3).draw()
    colour = "card => getComputedStyle(card.lastElementChild).color"
    assert table.card("AH").evaluate(colour) == table.card("JD").evaluate(colour)
    table.button("Settings").click()
    for name in (
        "Wine felt",
        "Red backs",
        "Dark table",
        "Four colours",
        "Stock on the right",
        "Hide the clock",
    ):
        table.page.get_by_label(name).check()
    table.page.get_by_label("Letter and number keys").uncheck()
    table.page.wait_for_function("() => localStorage['klondike.unsent-preferences'] === '{}'")
    table.page.evaluate("localStorage.clear()")
    table.reload()

    root = table.page.evaluate("({...document.documentElement.dataset})")
    assert (root["felt"], root["back"], root["dark"]) == ("wine", "red", "true")
    assert len({table.card(card).evaluate(colour) for card in ("AH", "JD", "8S", "8C")}) == 4
    top = table.box("KS")
    assert (
        table.slot("C")["x"]
        < table.box("5D")["x"]
        < top["x"]
        < table.slot("stock")["x"] - top["width"]
    )
    expect(table.page.locator("#time")).to_be_hidden()
    press(table, "d")
    table.click("AH")
    table.assert_shows_the_servers_board()
    assert table.server_game()["seq"] == 2
