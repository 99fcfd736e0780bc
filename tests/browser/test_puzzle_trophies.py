import pytest
from playwright.sync_api import expect

from tests.browser.puzzling import puzzle_on, solve
from tests.browser.table import phone


@pytest.mark.slow
def test_a_trophy_is_announced_beside_the_verdict_until_the_next_puzzle(new_table):
    table = new_table(**phone(320, 568))
    table.page.goto("/puzzles/next/")
    solve(table)
    trophy = table.page.get_by_role("link", name="Trophy: Aha!")
    expect(trophy).to_have_attribute("href", "/trophies/#first_puzzle")
    expect(trophy).to_be_in_viewport(ratio=1)
    table.button("Next").click()
    puzzle_on(table)
    expect(trophy).to_have_count(0)
