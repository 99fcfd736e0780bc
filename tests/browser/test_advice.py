import pytest
from playwright.sync_api import expect

from tests.browser.table import WINNING_MOVE
from tests.decks import EASY, EASY_WIN, TRAP

pytestmark = pytest.mark.usefixtures("warm_server")
LOWEST_CARD = "(lit) => lit.sort((a, b) => a.style.zIndex - b.style.zIndex)[0].dataset.card"


@pytest.mark.slow
def test_the_table_deals_a_winnable_game_at_the_chosen_difficulty(table):
    table.visit().prefer(showRanking=True)
    expect(table.page.locator("#deal-name")).to_have_text("Winnable · easy")
    table.button("New").click()
    table.page.get_by_label("Hard").check()
    table.button("Deal").click()
    expect(table.page.locator("#deal-name")).to_have_text("Winnable · hard")
    expect(table.page.locator("#hint")).to_contain_text("unranks")
    table.page.locator("#hint").click()
    expect(table.page.locator("#deal-terms")).to_contain_text("Unranked")


@pytest.mark.slow
def test_a_first_start_deals_a_random_game_and_says_so(cold_server, new_table):
    table = new_table(at=cold_server).visit()
    expect(table.page.locator("#deal-name")).to_have_text("Random deal")
    expect(table.page.locator("#offer")).to_contain_text("solver is not ready")


@pytest.mark.slow
@pytest.mark.parametrize(("played", "is_peeking"), [(0, True), (26, False)])
def test_clicking_what_each_hint_lights_wins(table, played, is_peeking):
    table.start(EASY, *EASY_WIN[:played])
    while (game := table.server_game())["status"] == "playing" and not game["can_finish"]:
        table.page.locator("#hint").click()
        if is_peeking:
            table.button(WINNING_MOVE).click()
            expect(table.page.locator("#offer")).to_contain_text("A winning move, found")
        expect(table.page.locator(".hinted").first).to_be_visible()
        card = table.page.locator(".hinted").evaluate_all(LOWEST_CARD)
        table.click(card) if card else table.draw()
        table.settle()
        assert table.server_game()["seq"] > game["seq"]
    expect(table.page.get_by_role("heading", name="You won!")).to_be_visible()


@pytest.mark.slow
def test_a_hint_offers_to_undo_back_to_the_win(table):
    table.start(TRAP, max_recycles=0)
    for _ in range(4):
        table.draw()
    table.settle()
    table.reload()
    table.page.locator("#hint").click()
    table.button(WINNING_MOVE).click()
    expect(table.page.locator("#offer")).to_contain_text("no way to win from here")
    table.button("Undo 3 moves").click()
    table.assert_shows_the_servers_board()
    assert table.piles()["waste"] == ["AC"]


@pytest.mark.slow
def test_the_review_shows_the_mistake_and_the_win_and_deals_another_try(table):
    page = table.start(TRAP, max_recycles=0).page
    for _ in range(3):
        table.draw()
    page.locator("#hint").click()
    table.button(WINNING_MOVE).click()
    expect(page.locator("#offer")).to_contain_text("no way to win from here")
    table.button("Give up", within="#offer").click()
    page.get_by_role("link", name="Review").click()
    expect(page.locator("#review-text")).to_contain_text("until move 2 gave it away: turning the")
    expect(page.locator("#fairness")).to_contain_text("not changed while you played")

    table.button("Show me how it is won").click()
    expect(table.card("AC")).not_to_have_attribute("data-pile", "waste")
    page.get_by_label("Move", exact=True).press("End")
    assert set(table.piles()) == set("CDHS")

    table.button("Try again from where this began").click()
    expect(page.locator("#deal-name")).to_have_text("Practice")
    assert table.piles()["waste"] == ["AC"]
