"""The way from a mistake to puzzles like it."""

import pytest
from playwright.sync_api import expect

from tests.browser.puzzling import solve
from tests.browser.table import phone
from tests.decks import BLUNDER, BLUNDERED

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("warm_server")]
STORE = """
from tests.factories import store_analysis
store_analysis(Game.objects.get(public_id={id!r}), "wrong_twin")
Analysis.objects.filter(game__public_id={id!r}).update(chances=[[0, 0.9], [1, 0.6], [9, 0.6]])
"""


def test_a_player_goes_from_a_mistake_in_their_analysis_to_three_puzzles_on_its_theme(
    new_table, server
):
    table = new_table(**phone()).start(BLUNDER, *BLUNDERED, draw=3)
    page = table.page
    table.send(game := table.server_game(), "R")
    server.shell(STORE.format(id=game["id"]))
    page.goto(f"/replays/{game['id']}/#review")
    expect(page.locator("#theme")).to_have_text("Wrong twin")
    page.get_by_role("link", name="Puzzles like this").tap()

    puzzles = []
    for _ in range(3):
        expect(page.locator("#facts")).to_contain_text("Wrong twin")
        puzzles.append(solve(table))
        expect(page.locator("#outcome")).to_contain_text("Your rating")
        page.locator("#next").tap()
    assert len({each.id for each in puzzles if "wrong_twin" in each.themes}) == 3

    page.locator("#all-puzzles").tap()
    expect(page.get_by_role("link", name="Wrong twin")).to_contain_text("Solved: 3 of 3")
