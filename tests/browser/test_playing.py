import pytest
from playwright.sync_api import expect

from games.engine import Action, parse_move
from tests.browser.table import MOTION, RANKING
from tests.decks import EASY, EASY_WIN, HOPELESS, OPENING
from tests.reference import GAMES, accepted_moves, start_of


@pytest.mark.slow
def test_a_game_is_won_by_clicks_and_drags_through_to_auto_complete(new_table):
    table, reference = new_table(**MOTION), GAMES[3]
    table.visit().prefer(oneGestureRecycle=False).deal(reference["deck"], draw=3)
    state = start_of(reference)
    for move in map(parse_move, accepted_moves(reference)):
        if state.can_finish:
            break
        table.play(move)
        table.settle()  # the next move may land on a card that the server has yet to turn
        state = state.play(move)
        if state.seq % 10 == 0 and not state.can_finish:
            table.assert_shows_the_servers_board()

    expect(table.page.locator("canvas.cascade")).to_be_visible()
    expect(table.page.get_by_role("heading", name="You won!")).to_be_visible()
    won = state.play(Action.AUTO_COMPLETE)
    expect(table.page.locator("#result-score")).to_have_text(str(won.score))
    expect(table.page.locator("#result-moves")).to_have_text(str(won.moves))
    table.assert_shows_the_servers_board()

    table.button("New game").click()
    expect(table.page.locator("canvas.cascade")).to_have_count(0)
    expect(table.page.locator("#moves")).to_have_text("0")


@pytest.mark.slow
def test_a_win_completes_itself_and_ends_in_a_cascade(new_table):
    table = new_table(**MOTION).start(EASY, *EASY_WIN[:-2])
    table.play(EASY_WIN[-2])
    expect(table.page.locator("canvas.cascade")).to_be_visible()
    expect(table.page.locator("#result-score")).to_have_text("745")
    table.button("New game").click()
    expect(table.page.locator("canvas.cascade")).to_have_count(0)
    expect(table.page.locator("#moves")).to_have_text("0")


@pytest.mark.slow
def test_auto_complete_waits_for_a_player_who_has_turned_it_off(table):
    table.start(EASY, *EASY_WIN[:-2]).prefer(autoComplete=False)
    table.play(EASY_WIN[-2])
    table.settle()
    assert table.server_game()["status"] == "playing"
    table.button("Finish").click()
    expect(table.page.get_by_role("heading", name="You won!")).to_be_visible()
    expect(table.page.locator("canvas.cascade")).to_have_count(0)


@pytest.mark.slow
def test_the_stock_shows_its_price_and_recycles_in_one_gesture(table):
    table.visit().deal(OPENING, recycles=2)
    stock = table.page.locator("[data-slot=stock]")
    centre = table.centre("stock")
    for draws, sign in ((24, "Free2 left"), (24, "−1001 left"), (24, "No more")):
        for _ in range(draws):
            table.page.mouse.click(*centre)
        expect(stock).to_have_text(sign)
        assert "stock" not in table.piles()
    expect(stock).to_have_attribute("data-sign", "stop")
    table.draw()
    expect(table.page.get_by_text("The stock cannot be refilled again.")).to_be_visible()
    expect(table.page.locator("#score")).to_have_text("−100")


@pytest.mark.slow
def test_out_of_moves_offers_to_undo_or_to_end(table):
    table.visit().deal(HOPELESS, draw=3)
    for _ in range(8):
        table.draw()
    expect(table.page.locator("#offer")).to_contain_text("this game is lost")
    expect(table.button("Undo", within="#offer")).to_be_visible()
    table.button("Give up", within="#offer").click()
    expect(table.page.get_by_role("heading", name="Game over")).to_be_visible()
    assert table.server_game()["status"] == "lost"


@pytest.mark.slow
def test_undo_warns_before_it_unranks_only_those_who_ask(table):
    table.visit().draw()
    table.settle()
    expect(table.page.locator("body")).not_to_contain_text(RANKING, use_inner_text=True)
    table.tool("settings").click()
    table.page.get_by_label("counts for high scores").check()
    table.page.keyboard.press("Escape")
    expect(table.page.locator("#undo")).to_contain_text("unranks")
    table.play("U")
    expect(table.page.locator("#deal-terms")).to_contain_text("Unranked")
    expect(table.page.locator("#undo")).to_be_disabled()


@pytest.mark.slow
def test_new_resigns_a_begun_game_and_can_deal_it_again(table):
    table.visit()
    first = table.server_game()
    table.draw()
    table.button("New").click()
    expect(table.page.get_by_text("This ends the game")).to_be_visible()
    table.button("Same deal again", within="#new-dialog").click()
    expect(table.page.locator("#deal-name")).to_have_text("Practice")
    again, resigned = table.page.request.get("/api/v1/games/").json()["results"]
    assert (again["board"], resigned["status"], resigned["moves"]) == (first["board"], "lost", 1)


@pytest.mark.slow
def test_a_bad_deck_or_number_is_explained_and_loses_nothing(table):
    table.visit().draw()
    table.more_options()
    table.page.get_by_label("Typed").check()
    table.page.get_by_label("52 cards").fill(OPENING.replace("AH", "<b>"))
    table.button("Deal").click()
    expect(table.page.get_by_role("alert")).to_contain_text("Unknown: <B>. Missing: AH.")
    table.forgive("400")
    assert table.server_game()["status"] == "playing"

    table.page.get_by_label("Number", exact=True).check()
    table.page.get_by_label("Deal number").fill("1.5")
    table.button("Deal").click()
    expect(table.page.get_by_role("alert")).to_contain_text("whole number")
    table.page.get_by_label("Deal number").fill(" #1,234 ")
    table.button("Deal").click()
    expect(table.page.locator("#deal-name")).to_have_text("Deal 1234")


@pytest.mark.slow
def test_the_welcome_and_the_sound_choice_are_remembered(table):
    table.visit().tool("sound").click()
    table.reload()
    expect(table.button("Close and play")).to_be_hidden()
    expect(table.tool("sound")).to_have_attribute("aria-pressed", "false")


@pytest.mark.slow
def test_the_page_is_light_and_asks_no_other_host(table, server):
    requests = []
    table.page.on("request", lambda request: requests.append(request))
    table.visit()
    assert all(request.url.startswith(server.url) for request in requests)
    sizes = [request.sizes() for request in requests]
    weight = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    assert 20_000 < weight < 150_000
