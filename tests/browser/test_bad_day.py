"""The table through reloads, dead links, second tabs and double taps."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import MOTION, WINNING_MOVE, Table, double_tap, phone
from tests.client import PASSWORD
from tests.decks import EASY, EASY_WIN, HOPELESS, OPENING, TRAP, arranged

pytestmark = pytest.mark.slow

TWO_ACES_IN_THE_STOCK = arranged(stock="AS AH")


class Wire:
    """Stands between a page and its sockets, which it can refuse or leave open and silent."""

    def __init__(self, page):
        self.is_up, self.open, self.live = True, [], []
        page.route_web_socket("**/ws/**", self.connect)

    def connect(self, client):
        if not self.is_up:
            client.close(code=4503)
            return
        server = client.connect_to_server()
        self.open.append(client)
        self.live.append(client)
        client.on_message(lambda frame: client in self.live and server.send(frame))
        server.on_message(lambda frame: client in self.live and client.send(frame))

    def go_silent(self):
        self.live.clear()

    def cut(self, code=4503):
        self.is_up = False
        while self.open:
            self.open.pop().close(code=code)


@pytest.mark.usefixtures("warm_server")
def test_a_hint_waits_behind_a_lost_connection_and_a_question_does_not(table):
    wire = Wire(table.page)
    table.start(OPENING).tool("hint").click()
    expect(table.button(WINNING_MOVE)).to_be_visible()
    wire.cut()
    expect(table.page.locator("#offline")).to_be_visible()
    wire.is_up = True
    expect(table.button(WINNING_MOVE)).to_be_visible()
    wire.cut()
    expect(table.page.locator("#offline")).to_be_visible()
    table.tool("give-up").click()
    table.button("Play on").click()
    expect(table.page.locator("#offline")).to_be_visible()


def test_moves_are_undone_and_redone_while_the_connection_is_down(table):
    wire = Wire(table.page)
    table.start(OPENING)
    for move in ("AH>F", "7H>4"):
        table.play(move)
    table.settle()
    played = table.piles()
    wire.cut()
    expect(table.page.locator("#offline")).to_be_visible()
    table.page.keyboard.type("uuyy")
    assert table.piles() == played
    wire.is_up = True
    table.assert_shows_the_servers_board()
    assert table.server_game()["seq"] == 6
    expect(table.tool("redo")).to_be_disabled()


def test_moves_made_while_reconnecting_outlive_a_reload(table):
    wire = Wire(table.page)
    table.start(OPENING, "D")
    wire.cut()
    expect(table.page.locator("#offline")).to_be_visible()
    for move in ("AH>F", "7H>3", "D"):
        table.play(move)
    table.reload()
    expect(table.card("7H")).to_have_attribute("data-pile", "3")
    expect(table.page.get_by_text("new cards cannot turn")).to_be_visible()
    assert table.server_game()["seq"] == 1
    wire.is_up = True
    table.reload()
    table.assert_shows_the_servers_board()
    assert table.server_game()["seq"] == 4


@pytest.mark.full
def test_the_notice_says_when_no_more_moves_can_be_kept(table):
    wire = Wire(table.page)
    table.start(OPENING)
    wire.cut()
    expect(table.page.locator("#offline")).to_contain_text("Your moves are kept")
    for _ in range(250):
        table.click("7H")
        table.page.keyboard.press("u")
    expect(table.page.locator("#offline")).to_contain_text("No more moves can be made")


def test_kept_moves_give_way_to_a_game_that_moved_on_elsewhere(table):
    wire = Wire(table.page)
    table.start(OPENING)
    wire.cut()
    table.play("AH>F")
    table.play("D")
    table.send(table.server_game(), "7H>3")
    wire.is_up = True
    table.reload()
    table.assert_shows_the_servers_board()
    assert table.server_game()["seq"] == 1


def test_a_hint_does_not_wait_for_a_lost_connection(table):
    wire = Wire(table.page)
    table.start(OPENING)
    wire.cut()
    table.draw()
    table.page.locator("#hint").click()
    expect(table.page.get_by_text("A hint needs a connection")).to_be_visible()
    wire.is_up = True
    table.assert_shows_the_servers_board()
    assert table.server_game()["hints"] == 0


def test_a_table_that_is_turned_away_takes_no_more_moves(table):
    wire = Wire(table.page)
    table.start(OPENING)
    table.draw()
    table.settle()
    wire.cut(4401)
    expect(table.button("Reload")).to_be_visible()
    table.click("AH")
    expect(table.card("AH")).to_have_attribute("data-pile", "1")
    expect(table.button("Reload")).to_be_visible()


def test_a_table_that_was_logged_out_leads_back_to_its_game(table):
    table.start(OPENING, "7H>3")
    other = table.page.context.new_page()
    other.goto("/accounts/signup/?next=/me/")
    other.get_by_label("Name").fill("Lou")
    other.get_by_label("Password").fill(PASSWORD)
    other.get_by_role("button", name="Sign up").click()
    other.wait_for_url(lambda url: "signup" not in url)
    table.reload()
    other.goto("/accounts/logout/")
    other.get_by_role("button", name="Log out").click()
    Table(other).wait_for_deal()  # as a guest, whose arrival would expire an open form
    table.button("Log in", within="#offer").click()
    table.page.get_by_label("Name or email").fill("Lou")
    table.page.get_by_label("Password").fill(PASSWORD)
    table.button("Log in").click()
    expect(table.card("7H")).to_have_attribute("data-pile", "3")


def test_moves_that_come_after_the_deadline_are_not_dropped_in_silence(easy_server, new_table):
    table = new_table(at=easy_server)
    wire = Wire(table.page)
    table.page.goto("/daily/")
    table.button("Start the daily").click()
    table.wait_for_deal()
    game = table.server_game()
    wire.cut()
    table.draw()
    easy_server.shell(f"""
from django.db.models import F
from games.play.services.endings import end_timed_games
Game.objects.filter(public_id={game["id"]!r}).update(deadline=F("clock_at"))
end_timed_games()
""")
    wire.is_up = True
    expect(table.page.get_by_text("ended before your last moves")).to_be_visible()
    expect(table.page.locator("#result-title")).to_have_text("Out of time")
    table.page.get_by_role("link", name="See the results").click()
    expect(table.page.get_by_text("Time ran out")).to_be_visible()


def test_a_pause_with_no_connection_says_that_the_clock_runs_on(table):
    wire = Wire(table.page)
    table.start(OPENING, "D")
    wire.cut()
    table.button("Pause").click()
    expect(table.page.get_by_text("The clock cannot stop yet")).to_be_visible()
    time = table.page.locator("#time")
    expect(time).not_to_have_text(time.inner_text())
    wire.is_up = True
    expect(table.page.locator("#time-label")).to_have_text("Paused")


def test_the_sheet_does_not_claim_to_be_saved_with_no_connection(table):
    wire = Wire(table.page)
    table.start(OPENING).prefer(welcomedToSheet=True).tool("to-sheet").click()
    expect(table.page.get_by_text("All changes saved")).to_be_visible()
    wire.cut()
    expect(table.page.get_by_text("Working offline")).to_be_visible()
    expect(table.page.get_by_text("All changes saved")).to_be_hidden()


def test_a_race_page_whose_link_went_silent_catches_up(table, server):
    wire, host = Wire(table.page), server.guest()
    code = host.post("races/", json={"name": "Ann"}).json()["code"]
    table.page.clock.install()
    table.page.goto(f"/race/{code}/")
    server.guest().post(f"races/{code}/join/", json={"name": "Bob"})
    expect(table.page.locator("#seats")).to_contain_text("Bob")
    wire.go_silent()
    server.guest().post(f"races/{code}/join/", json={"name": "Cat"})
    wire.is_up = False
    for _ in ("ping", "no answer"):
        table.page.clock.fast_forward(10_000)
    expect(table.page.get_by_text("Reconnecting…", exact=True)).to_be_visible()
    wire.is_up = True
    expect(table.page.locator("#seats")).to_contain_text("Cat")


def test_undoing_many_moves_goes_back_past_a_reload(warm_server, table):
    table.start(TRAP, *"D" * 17, max_recycles=0)
    table.draw()
    table.draw()
    table.page.locator("#hint").click()
    table.button(WINNING_MOVE).click()
    table.button("Undo 18 moves").click()
    table.assert_shows_the_servers_board()
    assert table.piles()["waste"] == ["AC"]


def test_the_notice_that_there_is_no_way_to_win_can_be_closed(warm_server, table):
    table.start(TRAP, "D", "D", max_recycles=0)
    table.page.locator("#hint").click()
    table.button(WINNING_MOVE).click()
    expect(table.page.locator("#offer")).to_contain_text("no way to win")
    table.button("Close", within="#offer").click()
    expect(table.page.locator("#offer")).to_be_hidden()


def test_the_notice_that_no_moves_are_left_can_be_closed(table):
    table.start(HOPELESS, *"D" * 24, max_recycles=0)
    expect(table.page.locator("#offer")).to_contain_text("No useful moves")
    table.button("Close", within="#offer").click()
    expect(table.page.locator("#offer")).to_be_hidden()


def test_a_win_waits_for_an_open_dialog_and_can_be_reopened(new_table):
    table = new_table(**MOTION).start(EASY, *EASY_WIN[:-1])
    expect(table.page.locator("#announcer")).to_have_text("Every card is home.")
    table.tool("help").click()
    expect(table.page.locator("#result-title")).to_have_text("You won!")
    table.button("Close and play").click()
    table.button("Close", within="#result").click()
    table.button("Details").click()
    expect(table.page.locator("#result")).to_be_visible()


def test_a_reload_on_a_win_leaves_a_way_back_to_it(table):
    table.start(EASY, *EASY_WIN[:-1])
    expect(table.page.locator("#result")).to_be_visible()
    game = table.server_game()
    table.reload()
    expect(table.page.locator("#result-score")).to_have_text("745")
    assert table.server_game()["id"] == game["id"]
    table.page.evaluate("sessionStorage.clear()")  # as in a new tab
    table.page.goto("/?again")
    expect(table.page.locator("#offer")).to_contain_text("You won your last game")
    table.button("Review").click()
    table.page.wait_for_url(f"**/replays/{game['id']}/#review")


def test_a_result_that_was_shown_is_not_brought_up_again(table):
    table.start(OPENING, "D").give_up()
    table.page.goto("/?again")
    table.wait_for_deal()
    table.settle()
    expect(table.page.locator("#offer")).to_be_hidden()


def test_a_slow_deal_shows_that_it_is_busy_and_is_asked_for_once(table):
    table.start(OPENING)
    held = table.hold("**/api/v1/games/")
    table.more_options()
    table.page.get_by_label("Random").check()
    for _ in range(2):
        table.button("Deal").press("Enter")
    expect(table.button("Deal")).to_have_css("cursor", "progress")
    expect(table.page.locator("#new-dialog")).to_be_visible()
    [route] = held
    route.continue_()
    expect(table.page.locator("#deal-name")).to_have_text("Random deal")
    expect(table.page.locator("#new-dialog")).to_be_hidden()


def test_new_on_a_game_that_can_finish_wins_it_and_says_so(table):
    table.start(EASY, *EASY_WIN[:19]).prefer(autoComplete=False)
    game = table.server_game()
    table.send(game, *EASY_WIN[19:-1])
    expect(table.button("Finish")).to_be_visible()
    table.deal(OPENING)
    expect(table.page.locator("#offer")).to_contain_text("You won your last game")
    assert table.page.request.get(f"/api/v1/games/{game['id']}/").json()["status"] == "won"


def test_a_second_tab_goes_on_to_the_game_that_replaced_its_own(table):
    table.start(HOPELESS, "D")
    second = Table(table.page.context.new_page())
    second.page.goto("/")
    second.wait_for_deal()
    table.deal(OPENING).play("7H>3")
    table.settle()
    second.button("Play on").click()
    expect(second.card("7H")).to_have_attribute("data-pile", "3")


def test_trying_a_deal_from_a_replay_leaves_a_way_back_to_the_game_under_way(table):
    table.start(OPENING, "7H>3")
    ended = table.post("/api/v1/games/", deck=EASY).json()
    table.send(ended, "D", "R")
    table.page.goto(f"/replays/{ended['id']}/")
    table.page.locator("#play-deal").click()
    expect(table.page.locator("#deal-name")).to_have_text("Practice")
    expect(table.page.locator("#offer")).to_contain_text("another game under way")
    table.button("Go to it").click()
    expect(table.card("7H")).to_have_attribute("data-pile", "3")


def test_same_deal_again_takes_the_options_above_it(table):
    table.start(OPENING)
    table.button("New").click()
    table.page.get_by_label("Draw 3").check()
    table.button("Same deal again", within="#new-dialog").click()
    expect(table.page.locator("#deal-terms")).to_contain_text("Draw 3")
    expect(table.card("AH")).to_have_attribute("data-pile", "1")


@pytest.mark.parametrize("recycles", [None, 2, 5])
def test_same_deal_again_keeps_the_rules_that_were_not_changed(table, recycles):
    rules = {"draw": 3, "scoring": "vegas", "max_recycles": recycles}
    table.start(OPENING, **rules)
    table.button("New").click()
    table.button("Same deal again", within="#new-dialog").click()
    expect(table.page.locator("#deal-name")).to_have_text("Practice")
    assert table.server_game()["rules"].items() >= rules.items()


def test_a_double_tap_plays_one_waste_card_but_draws_twice(new_table):
    table = new_table(phone()).start(TWO_ACES_IN_THE_STOCK)
    double_tap(table, *table.centre("stock"))
    expect(table.card("AH")).to_have_attribute("data-pile", "waste")
    double_tap(table, *table.centre("waste"))
    table.assert_shows_the_servers_board()
    assert table.piles()["waste"] == ["AS"]


def test_a_double_click_leaves_a_dialog_open(table):
    table.start(OPENING)
    table.button("Settings").dblclick()
    expect(table.page.locator("#settings-dialog")).to_be_visible()


def test_sound_comes_back_after_an_interruption(table):
    table.page.add_init_script("""
      Object.defineProperty(AudioContext.prototype, "state", {value: "interrupted"});
      AudioContext.prototype.resume = () => { window.wasResumed = true; };
    """)
    table.start(OPENING).draw()
    table.draw()
    assert table.page.evaluate("window.wasResumed") is True
