"""What leaves the site: the CSV, the calendar file and the chat webhook."""

# ruff: noqa: RUF001

import csv
import io
import json
import re
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import icalendar
import pytest
from markdown_it import MarkdownIt

from games.clubs.services.webhooks import body_of, send_chat_messages
from games.common.spreadsheet_text import as_text
from games.models import ChatMessage, Event
from tests.client import refusal, together
from tests.events.organising import event, new_club, new_event, ok, plan, start, stop_after

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("clock", "easy_deals")]


@pytest.fixture
def boss(account):
    return account("boss")


@pytest.fixture
def chat(settings):
    """A listed chat server on loopback. It answers with its `status`, if it has one."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.posts.append((self.path, body))
            if server.status is None:
                return
            self.send_response(server.status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.posts, server.status = [], 204
        server.url = f"http://127.0.0.1:{server.server_port}"
        settings.WEBHOOK_ORIGINS, settings.PUBLIC_URL = [server.url], "http://testserver"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_names_that_a_spreadsheet_would_change_are_guarded():
    changed = ["=1+1", "+44", "-x", "@all", "007", "1e5", "3-4", "May-1", "TRUE", "10am", "$5"]
    assert list(map(as_text, changed)) == [f"'{name}" for name in changed]
    assert as_text("a;=cmd()") == "a;'=cmd()"
    plain = ["ann", "May", "R2D2", "2cool", "Guest 3", "Zoë", "ann-marie", "mark1", "july_jones7"]
    assert list(map(as_text, plain)) == plain


def test_the_guard_holds_in_the_spreadsheets_own_language():
    truths = ["WAHR", "falsch", "Vrai", "FAUX", "verdadero", "Falso", "waar", "ИСТИНА", "YANLIŞ"]
    dates = ["Sept 1", "Septem 1", "1. Mai", "Mrz 3", "März 24", "Okt-7", "1 août", "3 fevr."]
    dates += ["janv-5", "1 de enero", "dic 25", "5 maggio", "1 мая", "1月2日", "令和2年1月1日"]
    others = ["9 p", "9 a. m.", "１２", "½", "5 EUR", "R$ 5", "#N/A", "#WERT!", "＝1+1"]
    changed = [*truths, *dates, *others]
    assert list(map(as_text, changed)) == [f"'{name}" for name in changed]
    assert as_text('a,"=cmd()') == "a,'\"=cmd()"
    plain = ["Mai", "Wahrheit", "p1", "ann1", "bob 2", "Sept Nains 7", "さくら3"]
    assert list(map(as_text, plain)) == plain


@pytest.mark.parametrize(
    ("language", "separator", "points"),
    [("de", ";", "66,67"), ("fr", ";", "66,67"), ("es", ";", "66,67"), ("en", ",", "66.67")],
)
def test_the_pages_link_to_a_csv_for_the_readers_spreadsheet(
    boss, account, language, separator, points
):
    players = [account(name) for name in ("ann", "bob", "cy")]
    code, headers = new_event(boss, *players), {"Accept-Language": language}
    for moves, player in enumerate(players):
        stop_after(player, start(player, code), moves)

    def second_place(address, separator):
        text = boss.client.get(address, headers=headers).content.decode("utf-8-sig")
        return list(csv.reader(io.StringIO(text), delimiter=separator))[2]

    for page in (f"/events/{code}/", f"/events/{code}/standings/"):
        link = re.search(r'href="([^"]*\.csv[^"]*)', boss.client.get(page, headers=headers).text)
        assert second_place(link[1], separator) == ["2", "bob", points, points, ""]
    documented = f"/api/v1/events/{code}/standings.csv"
    assert second_place(documented, ",") == ["2", "bob", "66.67", "66.67", ""]
    assert refusal(boss.client.get(f"{documented}?separator=tab")) == (400, "malformed")


def test_the_csv_opens_cleanly(boss, new_api):
    code = new_event(boss, name='Zoë\'s "cup"', allows_programs=True)
    guests = {"=SUM(A1)": new_api(), 'Zoë, "Z"': new_api()}
    for name, guest in guests.items():
        ok(guest.post(f"events/{code}/join/", {"name": name}))
    for moves, guest in enumerate(guests.values()):
        stop_after(guest, start(guest, code), moves)
    response = boss.get(f"events/{code}/standings.csv")
    assert response["Content-Disposition"] == 'attachment; filename="zoes-cup-2026-06-10.csv"'
    assert response.content.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(response.content.decode("utf-8-sig")))) == [
        ["rank", "player", "points", "round 1", "note"],
        ["1", 'Zoë, "Z"', "100", "100", "api"],
        ["2", "'=SUM(A1)", "50", "50", "api"],
    ]


def test_the_calendar_has_a_tournament_or_each_round_of_a_league(clock, boss):
    def entries(code):
        text = boss.get(f"events/{code}/calendar.ics").content
        return icalendar.Calendar.from_ical(text).walk("VEVENT")

    code = new_event(boss, after=3600, name="Cup; A,B \\ é", rounds=2, seconds=300)
    [cup] = entries(code)
    assert (cup["summary"], cup["url"]) == ("Cup; A,B \\ é", f"http://testserver/events/{code}/")
    assert (cup.start, cup.end - cup.start) == (
        datetime(2026, 6, 10, 13, tzinfo=UTC),
        timedelta(seconds=630),
    )
    clock.shift(timedelta(seconds=5))
    ok(boss.post(f"events/{code}/cancel/"))
    [gone] = entries(code)
    assert (gone["uid"], gone["status"], gone["sequence"]) == (cup["uid"], "CANCELLED", 5)

    terms = {"format": "league", "rounds": 2, "time_zone": "Europe/London"}
    days = entries(new_event(boss, starts_at="2026-10-24", **terms))
    assert [(day.end - day.start) / timedelta(hours=1) for day in days] == [24, 25]


def test_the_calendar_cancels_the_rounds_that_a_league_has_dropped(clock, boss):
    def statuses():
        text = boss.get(f"events/{code}/calendar.ics").content
        entries = icalendar.Calendar.from_ical(text).walk("VEVENT")
        assert [each["uid"] for each in entries] == [f"{code}-{n}@klondike" for n in (1, 2, 3)]
        return [each["status"] for each in entries]

    on, off = "CONFIRMED", "CANCELLED"
    code = new_event(boss, boss, format="league", rounds=3, after=60)
    ok(boss.put(f"events/{code}/", plan(after=60, format="tournament", rounds=3)))
    assert statuses() == [on, off, off]
    ok(boss.put(f"events/{code}/", plan(format="league", rounds=2)))
    assert statuses() == [on, on, off]
    start(boss, code)
    ok(boss.post(f"events/{code}/stop/"))
    assert statuses() == [on, off, off]


def test_discord_gets_no_list_to_renumber(boss, account):
    players = [account(name) for name in ("ann", "bob", "cy")]
    code = new_event(boss, *players)
    for player in players:
        stop_after(player, start(player, code), 1)
    message = ChatMessage(text="2. Liga has finished.", leaders_of=Event.objects.get())
    assert MarkdownIt().render(body_of(message)["content"]) == (
        "<p>2. Liga has finished.\n1. ann: 66.67\n1. bob: 66.67\n1. cy: 66.67</p>\n"
    )


def test_no_webhook_is_allowed_by_default(boss):
    asked = {"name": "Sales", "webhook": "http://127.0.0.1/hook"}
    assert refusal(boss.post("clubs/", asked)) == (400, "malformed")


@pytest.mark.parametrize("tail", ["0/hook", "@example.invalid/", ".example.invalid/", "/a b", ""])
def test_a_webhook_must_be_on_a_listed_host(boss, chat, tail):
    path = f"clubs/{new_club(boss)['slug']}/"
    assert refusal(boss.patch(path, {"webhook": chat.url + tail})) == (400, "malformed")
    assert not ChatMessage.objects.exists()


def test_the_start_and_the_result_are_posted_once_and_as_plain_text(boss, account, chat):
    ann = account("ann_b_")
    club = new_club(boss, ann, webhook=f" {chat.url}/hook ")
    code = new_event(boss, ann, club=club["slug"], name="<!channel> @everyone [a](x://y)")
    stop_after(ann, start(ann, code), 1)
    assert (event(boss, code)["status"], chat.posts) == ("finished", [])  # play waited for nothing
    together(send_chat_messages, send_chat_messages)
    assert [path for path, _ in chat.posts] == ["/hook"] * 3
    [result] = [body for _, body in chat.posts if "finished" in body["text"]]
    link = f"\nhttp://testserver/events/{code}/"
    assert result["text"] == (
        f"&lt;!channel&gt; @\u200beveryone [a](x:\u200b//y) has finished.\n1. ann_b_: 100{link}"
    )
    assert result["content"] == (
        "\\<!channel\\> @\u200beveryone \\[a\\]\\(x:\u200b//y\\) has finished."
        f"\n1\\. ann\\_b\\_: 100{link}"
    )
    assert (result["mrkdwn"], result["allowed_mentions"]) == (False, {"parse": []})
    assert "webhook" not in ok(ann.get(f"clubs/{club['slug']}/"))


@pytest.mark.parametrize(("status", "tries"), [(307, 1), (404, 1), (503, 4), (None, 1)])
def test_no_redirect_is_followed_and_retries_end(clock, boss, chat, status, tries):
    chat.status = status
    club = new_club(boss, webhook=f"{chat.url}/hook")
    for _ in range(6):
        send_chat_messages()
        clock.shift(timedelta(seconds=30))
    assert [path for path, _ in chat.posts] == ["/hook"] * tries
    assert ok(boss.get(f"clubs/{club['slug']}/"))["webhook_error"] == (
        f"HTTP {status}" if status else "RemoteProtocolError"
    )


def test_a_host_that_the_operator_takes_off_the_list_gets_nothing(boss, chat, settings):
    club = new_club(boss, webhook=f"{chat.url}/hook")
    settings.WEBHOOK_ORIGINS = []
    send_chat_messages()
    assert (chat.posts, ChatMessage.objects.count()) == ([], 0)
    ok(boss.patch(f"clubs/{club['slug']}/", {"name": "Sales", "webhook": club["webhook"]}))
