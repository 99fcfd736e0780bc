import pytest
from playwright.sync_api import expect

from tests.browser.network import Link
from tests.browser.table import MOTION, Table
from tests.decks import OPENING

FAST_PLAY = ["AH>F", "7H>3", "6S>3", "D", "D", "U", "7H>4", *["D"] * 10]


@pytest.fixture
def link(server):
    slow = Link(server, round_trip=0.3)
    yield slow
    slow.close()


@pytest.mark.slow
def test_cards_move_before_the_server_answers_and_fast_play_loses_nothing(link, new_table):
    table = new_table(at=link, **MOTION).start(OPENING)
    with link.silence():
        for move in FAST_PLAY:
            table.play(move)
        piles = table.piles()
        assert (piles["H"], piles["4"][-3:]) == (["AH"], ["8C", "7H", "6S"])
        assert piles["waste"] == [None] * 11  # only the faces wait
    for _ in range(10):
        table.draw()
    table.assert_shows_the_servers_board()
    assert table.server_game()["seq"] == len(FAST_PLAY) + 10


@pytest.mark.slow
def test_a_dropped_connection_loses_and_doubles_no_move(link, new_table):
    table = new_table(at=link).start(OPENING)
    table.draw()
    table.settle()
    with link.silence():
        for move in FAST_PLAY[:5]:
            table.play(move)
        link.cut()
        expect(table.page.get_by_text("Reconnecting")).to_be_visible()
        for move in FAST_PLAY[5:]:
            table.play(move)
    table.assert_shows_the_servers_board()
    expect(table.page.get_by_text("Reconnecting")).to_be_hidden()
    assert table.server_game()["seq"] == 1 + len(FAST_PLAY) - 10  # those would bury unseen cards
    table.forgive("WebSocket")


@pytest.mark.slow
def test_a_restart_resumes_the_game(cold_server, new_table):
    table = new_table(at=cold_server).start(OPENING)
    table.play("AH>F")
    table.settle()
    cold_server.kill()
    table.play("7H>3")
    cold_server.start()
    expect(table.page.locator("#moves")).to_have_text("2")
    table.assert_shows_the_servers_board()
    table.forgive("WebSocket")


def test_a_reload_resumes_the_game_and_can_undo_it_all(table):
    table.start(OPENING, draw=3)
    moves = ["D", "AH>F", "KS>1", "D", "7H>3"]
    for move in moves:
        table.play(move)
    table.settle()
    table.reload()
    for _ in moves:
        table.assert_shows_the_servers_board()
        table.play("U")
    table.assert_shows_the_servers_board()
    assert len(table.piles()["stock"]) == 24


@pytest.mark.slow
def test_a_second_tab_follows_the_same_game(table):
    table.start(OPENING)
    second = Table(table.page.context.new_page())
    second.page.goto("/")
    second.wait_for_deal()
    second.play("AH>F")
    expect(table.card("AH")).to_have_attribute("data-pile", "H")
    table.play("7H>3")
    expect(second.card("7H")).to_have_attribute("data-pile", "3")
    assert second.errors == []


@pytest.mark.slow
def test_a_move_that_lost_to_another_tab_slides_back(link, new_table, server):
    table = new_table(at=link).start(OPENING)
    table.draw()
    table.settle()
    game = table.server_game()
    with link.silence():
        table.post(f"{server.url}/api/v1/games/{game['id']}/moves/", seq=2, move="AH>F")
        table.play("7H>3")
    expect(table.card("7H")).to_have_attribute("data-pile", "2")
    expect(table.page.get_by_text("moved on in another tab")).to_be_visible()
    table.assert_shows_the_servers_board()
