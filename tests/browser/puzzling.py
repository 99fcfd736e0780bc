"""Solves puzzles on the page as a player does, with the catalogue's solutions."""

from dataclasses import replace

from playwright.sync_api import expect

from games.engine import CardMove
from games.puzzles.rules.catalogue import catalogue
from scripts.check_puzzles import search


def puzzle_on(table):
    """The puzzle on the table, once it is ready for a first try."""
    table.page.wait_for_function("() => history.state?.sitting && !history.state.sitting.attempt")
    return catalogue()[table.page.evaluate("history.state.sitting.puzzle.id")]


def card_moves(puzzle):
    return [str(move) for move in puzzle.solution if isinstance(move, CardMove)]


def wrong_move(puzzle):
    """A first move that loses a puzzle of turning a card, if there is one."""
    for move, board in search.card_moves(puzzle.board, puzzle.rules):
        if search.fewest_card_moves(replace(puzzle, board=board), puzzle.card_moves - 1) is None:
            return str(move)
    return None


def in_stock(table, card):
    return table.page.locator(f"[data-stock-card='{card}']")


def make(table, move):
    """Draws to the card if it is in the stock, and drags it to its place."""
    card, _, to = move.partition(">")
    if in_stock(table, card).count() and not in_stock(table, card).get_attribute("aria-current"):
        in_stock(table, card).click()
    table.drag(card, card[1] if to == "F" else to)


def solve(table, puzzle=None):
    puzzle = puzzle or puzzle_on(table)
    for move in card_moves(puzzle):
        make(table, move)
    expect(table.page.locator("#mark.right")).to_be_visible()
    return puzzle
