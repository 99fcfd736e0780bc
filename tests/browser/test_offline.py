"""Offline play, with a real service worker. The signal goes by stopping the server."""

import contextlib
import http.server
import json
import re
import shutil
import socket
import threading

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from playwright.sync_api import expect

from games.engine import Rules, deal, numbered
from games.offline.reasons import OfflineReason
from games.solver.solve import solve
from tests.browser.table import Table
from tests.decks import EASY, OFFLINE_NUMBER, OFFLINE_WIN, OPENING
from tests.server import PASSWORD, ROOT

pytestmark = pytest.mark.slow

KEPT = """async () => {
  const kept = {};
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const request of await cache.keys()) {
      kept[`${name} ${new URL(request.url).pathname}`] = await (await cache.match(request)).text();
    }
  }
  return kept;
}"""
RECORDS = "Object.keys(localStorage).filter((key) => key.startsWith('klondike.offline-game.'))"


@pytest.fixture
def table(open_browser):
    """One that has paid its one visit."""
    table = open_browser().visit().prefer(oneGestureRecycle=False, welcomedToSheet=True)
    table.page.wait_for_function("() => navigator.serviceWorker.controller")
    return table


@contextlib.contextmanager
def no_signal(site):
    site.stop()
    try:
        yield
    finally:
        site.launch()


def go(table, path="/"):
    table.page.goto(path)
    table.wait_for_deal()
    return table


def deal_number(table, number):
    table.page.evaluate("document.getElementById('new').click()")  # in either view
    table.page.click("#new-more summary")
    table.page.check("[name=deal][value=number]")
    table.page.fill("[name=number]", str(number))
    table.page.click("#new-form .primary")
    expect(table.page.locator("#new-dialog")).to_be_hidden()


def give_up_a_game(table):
    go(table, "/offline/").draw()
    expect(table.page.locator("#moves")).to_have_text("1")
    deal_number(table, 7)


def wait_until_sent(table):
    table.page.wait_for_function(f"() => {RECORDS}.length === 0")


def wait_until_replaced(page, caches):
    for _ in range(100):
        if not set(caches) & set(page.evaluate("caches.keys()")):
            return
        page.wait_for_timeout(200)
    pytest.fail("The old version is still kept")


def offline_games(table):
    return table.page.request.get("/api/v1/games/?kind=offline").json()["results"]


def submit(table, path, **fields):
    table.page.goto(f"/accounts/{path}/")
    for name, value in fields.items():
        table.page.fill(f"[name={name}]", value)
    table.page.click("main form button")
    table.wait_for_deal()


def assert_accessible(table):
    found = Axe().run(table.page, options={"resultTypes": ["violations"]}).response["violations"]
    assert [fault["id"] for fault in found if fault["impact"] in ("serious", "critical")] == []


def test_visit_once_restart_offline_win_and_find_it_in_the_history(
    site, open_browser, table, solver
):
    table.page.context.new_cdp_session(table.page).send("Network.clearBrowserCache")
    with no_signal(site):
        table = go(open_browser()).prefer(oneGestureRecycle=False, autoComplete=False)
        page = table.page
        expect(page.locator("#offer")).to_contain_text("A game dealt online waits on the server")
        expect(page.locator("#deal-terms")).to_have_text("Draw 1")
        assert page.context.new_cdp_session(page).send("Page.getAppManifest")["data"]
        assert_accessible(table)
        table.button("Close", "#offer").click()
        table.button("Hint").click()
        expect(page.locator("#toast")).to_contain_text("Hints come from the server")
        name = page.locator("#deal-name").text_content()
        number = int(name.removeprefix("Offline deal "))
        line = solve(deal(numbered(number)), Rules(), 20).line
        for move in ["D", "U", *line[:10]]:
            table.play(move)
        expect(page.locator("#moves")).to_have_text("12")

        table = go(open_browser()).prefer(oneGestureRecycle=False, autoComplete=False)
        page = table.page
        table.button("Close", "#offer").click()
        for move in line[10:]:
            if table.button("Finish").is_visible():
                break
            table.play(move)
        table.button("Finish").click()
        expect(page.locator("#result-fate")).to_contain_text("when the signal returns")
        expect(page.locator("#result-summary")).to_contain_text(name)
        score = int(page.locator("#result-score").text_content())
        assert_accessible(table)

    table = open_browser()
    table.page.goto("/me/")
    expect(table.page.locator(".latest li")).to_have_count(1)
    expect(table.page.locator(".latest li")).to_contain_text(name)
    go(table)
    [game] = offline_games(table)
    assert (game["status"], game["score"], game["peeks"]) == ("won", score, 1)
    assert table.page.evaluate(RECORDS) == []


def test_two_tabs_in_the_sheet_share_a_game_and_send_it_once(site, table):
    with no_signal(site):
        page = go(table, "/sheet/").page
        expect(page.get_by_text("Working offline")).to_be_visible()
        deal_number(table, OFFLINE_NUMBER)
        assert_accessible(table)
        for index, move in enumerate(OFFLINE_WIN[:-1]):
            if index == 5:
                other = go(Table(page.context.new_page()), "/sheet/")
            page.fill("#formula", move)
            page.keyboard.press("Enter")
        for each in (table, other):
            expect(each.page.locator("#offer")).to_contain_text("reconciled. Total: 700")
    page.click("#offer button")
    expect(page.locator("#result-online")).to_be_visible(timeout=30_000)
    wait_until_sent(table)
    assert [game["score"] for game in offline_games(table)] == [700]
    assert page.locator("#headline").text_content().count("refused") == 0


def test_the_sheet_opens_for_the_first_time_with_no_signal(site, open_browser):
    table = open_browser().visit()
    page = table.page
    page.wait_for_function("() => navigator.serviceWorker.controller")
    with no_signal(site):
        for _table in ("online", "offline"):
            page.keyboard.press("s")
            expect(page.locator("#sheet").get_by_text("Backlog")).to_be_visible()
            expect(page.locator("main")).to_have_css("opacity", "1")
            page.evaluate("document.getElementById('to-table').click()")  # the guide is over it
            go(table)
    expect(page.locator("#deal-name")).to_contain_text("Offline deal")


def test_a_rated_game_with_no_signal_does_not_offer_the_offline_table(site, table):
    page = table.page
    site.shell(f"LadderDeal.objects.create(draw=1, rating=1000, difficulty='easy', deck={EASY!r})")
    page.clock.install()
    go(table, f"/games/{table.post('/api/v1/ladder/games/', draw=1).json()['id']}/")
    with no_signal(site):
        expect(page.locator("#offline")).to_be_visible()
        page.clock.run_for(5000)
        expect(page.locator("#no-signal")).to_be_hidden()


def test_an_online_game_waits_and_an_unfinished_offline_one_is_kept(site, table):
    page = table.page
    table.deal(OPENING).click("AH")
    table.settle()
    with no_signal(site):
        expect(page.locator("#no-signal")).to_contain_text("hidden cards are on the server")
        assert_accessible(table)
        page.get_by_role("link", name="Play offline meanwhile").click()
        expect(page.locator("#deal-name")).to_contain_text("Offline deal")
        table.draw()
    expect(page.locator("#offer")).to_contain_text("The signal is back", timeout=30_000)
    table.button("Play online").click()
    expect(page.locator("#score")).to_have_text("10")
    assert offline_games(table) == []
    table.button("Go to it").click()
    expect(page.locator("#deal-name")).to_contain_text("Offline deal")
    expect(page.locator("#moves")).to_have_text("1")


def test_it_says_when_no_move_is_left(table):
    page = go(table, "/offline/").page
    table.more_options()
    page.check("[name=draw][value='3']")
    page.select_option("select[name=recycles]", "0")
    page.click("#new-form .primary")
    expect(page.locator("#new-error")).to_contain_text("so few refills")
    page.check("[name=deal][value=number]")
    page.fill("[name=number]", "7")
    page.click("#new-form .primary")
    expect(page.locator("#new-dialog")).to_be_hidden()
    for _ in range(8):
        table.draw()
    table.button("Give up", within="#offer").click()
    page.get_by_role("link", name="Review").click()
    expect(page.get_by_text("This game was played offline")).to_be_visible()


def leave_games(table, *games):
    """Stores them as release 0.2.0 did, from a page that sends none."""
    table.page.goto("/healthz")
    for index, fields in enumerate(games):
        record = {
            "id": f"left-in-the-browser-{index}",
            "account": None,
            "number": 7,
            "deck": numbered(7),
            "rules": {"draw": 1, "scoring": "standard", "max_recycles": None},
            "log": [["D", 0], ["R", 5]],
            "playedAt": 1_780_000_000_000 + index,
            "isOver": True,
        } | fields
        table.page.evaluate(
            "r => localStorage.setItem(`klondike.offline-game.${r.id}`, JSON.stringify(r))", record
        )


def open_unsent(table):
    table.page.click("#more summary")
    table.page.get_by_role("link", name="Unsent games").click()
    expect(table.page.locator("#unsent")).to_be_visible()
    return table.page.locator("#unsent section")


def test_refused_games_are_kept_listed_saved_and_discarded_on_purpose(site, table):
    page, illegal = table.page, [["D", 0], ["A", 5]]
    leave_games(table, {"log": illegal}, {}, {"log": [["D", 9], ["R", 5]]})
    reasons = ["Entry 2 of the log breaks the rules", OfflineReason.CLOCK_RUNS_BACK]
    page.goto("/rules/")
    for news in ("1 offline game is now in", "refused 2 offline games", *reasons):
        expect(page.locator("#headline")).to_contain_text(news)

    uploads = []
    page.on("request", lambda request: "offline-games" in request.url and uploads.append(request))
    expect(go(table).page.locator("#offer")).to_contain_text("games that the server refused")
    with no_signal(site):
        rows = open_unsent(table)
        expect(rows).to_contain_text(reasons)
        assert_accessible(table)
        with page.expect_download() as download:
            rows.first.get_by_text("Save as a file").click()
    saved = json.loads(download.value.path().read_text())
    assert (saved["game"]["log"], saved["deck"].split()) == (illegal, list(numbered(7)))
    assert saved["refusal"].startswith(reasons[0])
    assert uploads == []
    mended = saved["game"] | {"log": [["D", 0], ["R", 5]]}
    assert table.post("/api/v1/offline-games/", **mended).status == 201

    rows.first.get_by_text("Discard").click()
    assert len(page.evaluate(RECORDS)) == 2
    rows.first.get_by_text("Delete this game for good").click()
    expect(rows).to_contain_text(reasons[1:])
    with page.expect_response("**/offline-games/"):
        rows.get_by_text("Send again").click()
    expect(rows).to_contain_text(reasons[1:])
    assert len(page.evaluate(RECORDS)) == 1


PASSING = {
    "logged out": {"status": 401, "json": {"code": "unauthorized", "message": "Log in."}},
    "CSRF": {"status": 403, "json": {"code": "forbidden", "message": "It has expired."}},
    "login page": {"status": 200, "content_type": "text/html", "body": "<h1>Log in</h1>"},
}


@pytest.mark.parametrize("route", ["**/offline/player/", "**/offline-games/"])
def test_a_game_waits_through_a_refusal_that_may_pass(table, route):
    page = table.page
    leave_games(table, {})
    for answer in PASSING.values():
        table.intercept(route, lambda route, _request, answer=answer: route.fulfill(**answer))
        page.goto("/healthz")
        page.goto("/offline/#unsent")
        reason = answer.get("json", {}).get("message", "You may need to log in.")
        expect(page.locator("#unsent section")).to_contain_text(re.compile(f"waits.*{reason}"))
    page.unroute(route)
    go(table)
    wait_until_sent(table)
    assert len(offline_games(table)) == 1


def test_a_guests_game_does_not_go_to_the_next_guest_or_account(site, table):
    page = table.page
    with no_signal(site):
        give_up_a_game(table)
        page.goto("about:blank")
        page.context.clear_cookies()
    go(table)
    submit(table, "signup", username="robert", password1=PASSWORD)
    expect(open_unsent(table)).to_contain_text("no longer logged in here")
    page.wait_for_load_state("networkidle")
    assert (len(page.evaluate(RECORDS)), offline_games(table)) == (1, [])


def test_a_guests_unfinished_game_follows_them_through_a_login(table):
    page = table.page
    submit(table, "signup", username="annabel", password1=PASSWORD)
    submit(table, "logout")
    go(table.prefer(welcomed=True), "/offline/").draw()
    expect(page.locator("#moves")).to_have_text("1")
    submit(table, "login", login="annabel", password=PASSWORD)
    page.wait_for_function(f"() => JSON.parse(localStorage[{RECORDS}[0]]).account")
    expect(go(table, "/offline/").page.locator("#moves")).to_have_text("1")
    deal_number(table, 7)
    wait_until_sent(table)
    assert [game["moves"] for game in offline_games(table)] == [1]


def test_what_the_last_release_left_opens_and_is_sent(table):
    submit(table, "signup", username="annabel", password1=PASSWORD)
    own = int(table.page.locator("body").get_attribute("data-player-id"))
    unfinished = {"log": [["D", 0], ["D", 5]], "isOver": False}
    leave_games(table, {}, {"account": own}, unfinished)
    table.page.evaluate(
        "id => localStorage['klondike.offline-account'] = JSON.stringify({id})", own
    )
    expect(go(table, "/offline/").page.locator("#moves")).to_have_text("2")
    deal_number(table, 7)
    wait_until_sent(table)
    assert sorted(game["moves"] for game in offline_games(table)) == [1, 1, 2]


def test_the_offline_table_as_a_first_page_asks_to_keep_its_storage_and_sends_its_game(
    open_browser,
):
    table = open_browser()
    table.page.add_init_script(
        """const persist = navigator.storage.persist.bind(navigator.storage);
        window.asked = 0;
        navigator.storage.persist = () => (window.asked++, persist());"""
    )
    table.visit("/offline/")
    assert table.page.evaluate("asked") == 0
    for moves in "12":
        table.draw()
        expect(table.page.locator("#moves")).to_have_text(moves)
    deal_number(table, 7)
    expect(table.page.locator("#headline")).to_contain_text("1 offline game is now in your history")
    assert (table.page.evaluate("asked"), len(offline_games(table))) == (1, 1)


def test_a_game_waits_for_its_own_account_and_nothing_private_is_kept(site, table):
    page = table.page
    submit(table, "signup", username="annabel", password1=PASSWORD)
    page.goto("/me/")
    with no_signal(site):
        page.goto("/players/annabel/")
        expect(page.locator("#offer")).to_contain_text("this page cannot open")
        table.button("Play offline").click()
        table.wait_for_deal()
        give_up_a_game(table)
        page.goto("about:blank")
        page.context.clear_cookies()
    page.goto("/")
    table.wait_for_deal()
    page.reload()  # past the notice that this server has no solver
    expect(page.locator("#offer")).to_contain_text("Log in to add them to its history.")
    submit(table, "signup", username="robert", password1=PASSWORD)
    assert (len(page.evaluate(RECORDS)), offline_games(table)) == (1, [])
    submit(table, "logout")
    submit(table, "login", login="annabel", password=PASSWORD)
    wait_until_sent(table)
    assert len(offline_games(table)) == 1

    kept = page.evaluate(KEPT)
    paths = {key.split()[1] for key in kept}
    assert {path for path in paths if not path.startswith("/static/")} == {
        "/offline/",
        "/manifest.json",
    }
    assert [key for key, text in kept.items() if re.search("annabel|robert", text)] == []
    with page.expect_download() as download:
        page.evaluate("location.assign('/accounts/download/')")
    assert "annabel" in download.value.path().read_text()


def test_a_visitor_who_has_no_session_becomes_a_guest_to_send_a_game(site, open_browser):
    table = open_browser()
    table.page.goto("/rules/")
    table.page.wait_for_function("() => navigator.serviceWorker.controller")
    with no_signal(site):
        give_up_a_game(table.prefer(welcomed=True))
        table.page.goto("about:blank")
    go(table)
    wait_until_sent(table)
    assert len(offline_games(table)) == 1


def test_with_storage_full_the_game_goes_on_and_is_sent_from_memory(table):
    page = go(table, "/offline/").page
    page.evaluate(
        """() => {
          for (let size = 2 ** 23, key = 0; size >= 1; ) {
            try { localStorage.setItem(key++, "x".repeat(size)); } catch { size /= 2; }
          }
        }"""
    )
    table.draw()
    expect(page.locator("#toast")).to_contain_text("no room to keep this game")
    deal_number(table, 7)
    expect(page.locator("#headline")).to_contain_text("1 offline game is now in your history")


@contextlib.contextmanager
def proxy_answering(status, port):
    class Proxy(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(status, "From the proxy")

    with http.server.ThreadingHTTPServer(("127.0.0.1", port), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever).start()
        try:
            yield
        finally:
            proxy.shutdown()


def test_a_dead_proxy_or_a_hanging_network_is_no_signal_but_a_busy_page_shows(site, table):
    with no_signal(site):
        with proxy_answering(503, site.port):
            assert table.page.goto("/").status == 503
        with proxy_answering(502, site.port):
            expect(go(table).page.locator("#deal-name")).to_contain_text("Offline deal")
        with socket.create_server(("127.0.0.1", site.port)):  # which never accepts
            expect(go(table).page.locator("#deal-name")).to_contain_text("Offline deal")


def test_a_new_version_takes_over_with_no_stale_page(site, table, tmp_path):
    page, old = table.page, table.page.evaluate("caches.keys()")
    with no_signal(site):
        site.root = tmp_path / "new"
        shutil.copytree(ROOT, site.root, ignore=shutil.ignore_patterns(".*", "node_modules"))
        with (site.root / "static/bundles/js/table/table.js").open("a") as script:
            script.write('document.body.dataset.version = "new";')
    for path in ("/", "/offline/"):
        expect(go(table, path).page.locator("body")).to_have_attribute("data-version", "new")
    wait_until_replaced(page, old)
    with no_signal(site):
        expect(go(table).page.locator("body")).to_have_attribute("data-version", "new")


def test_the_kept_table_follows_the_language(site, open_browser):
    table = open_browser(locale="de")
    page = go(table).page
    page.wait_for_function("() => navigator.serviceWorker.controller")
    with no_signal(site):
        expect(go(table).page.locator("html")).to_have_attribute("lang", "de")
        assert page.locator("#time-label").text_content() == "Zeit"  # from the script's catalog
    old = page.evaluate("caches.keys()")
    page.context.add_cookies(
        [{"name": settings.LANGUAGE_COOKIE_NAME, "value": "fr", "url": site.url}]
    )
    wait_until_replaced(go(table).page, old)
    with no_signal(site):
        expect(go(table).page.locator("html")).to_have_attribute("lang", "fr")
