"""What a client sends is bounded before it is built or parsed."""

import asyncio
import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from accounts.models import Player
from admission import json_limits
from admission.json_limits import DEEPEST, MOST_VALUES, is_within_limits
from games import engine
from games.common.reading import decode, raw_fields, read
from games.engine import MalformedError, parse_move
from games.engine.formats import reader
from games.offline.services import LONGEST_OFFLINE_LOG
from games.play.schemas.requests import LONGEST_DECK_TEXT, MoveRequest
from klondike_site.form_limits import LARGEST_FORM
from klondike_site.serving.headers import with_trimmed_headers
from siteconfig.models import Page
from tests.client import refusal
from tests.decks import EASY

pytestmark = pytest.mark.sqlite_is_enough

EMPTY_LISTS = json.dumps({"deck": [[]] * 250_000})
_TEXT = st.text('"\\[]{},:é ')
_JSON = st.recursive(
    _TEXT, lambda each: st.lists(each) | st.dictionaries(_TEXT, each), max_leaves=8
)


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def measure(value):
    """Its count of values, and its depth."""
    if isinstance(value, str):
        return 1, 0
    inner = [measure(each) for each in (value.values() if isinstance(value, dict) else value)]
    counts, depths = zip(*inner or [(1, 0)], strict=True)
    return 1 + sum(counts), 1 + max(depths)


@given(_JSON)
def test_the_limits_are_exact_whatever_the_strings_hold(value):
    data = json.dumps(value, ensure_ascii=False).encode().ljust(100)
    count, depth = measure(value)
    for most, deepest in [(count, depth), (count - 1, depth), (count, depth - 1)]:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(json_limits, "MOST_VALUES", most)
            patch.setattr(json_limits, "DEEPEST", deepest)
            assert is_within_limits(data) == ((most, deepest) == (count, depth))


@pytest.mark.parametrize("reading", [decode, raw_fields])
def test_too_many_values_are_refused_before_they_are_built(reading):
    data = EMPTY_LISTS.encode()

    def refuse():
        with pytest.raises(MalformedError):
            reading(data)

    assert peak_bytes(refuse) < 3 * len(data)


def test_an_unknown_field_is_not_built():
    fields = raw_fields(json.dumps({"seq": 1, "move": "D", "more": ["x" * 100] * 9000}).encode())
    assert peak_bytes(lambda: read(fields, MoveRequest)) < 10_000


@pytest.mark.parametrize("body", [EMPTY_LISTS, '{"a":' * 33 + "1" + "}" * 33], ids=["many", "deep"])
def test_the_refusal_gives_the_limits(api, body):
    response = api.post("deals/", body)
    assert refusal(response) == (400, "malformed")
    assert f"{MOST_VALUES} values at most, nested {DEEPEST} deep" in response.json()["message"]


def test_preferences_have_the_same_limits(api):
    api.client.force_login(api.player)
    for depth, status in [(DEEPEST, 204), (DEEPEST + 1, 400)]:
        body = '{"a":' * depth + "1" + "}" * depth
        assert api.client.post("/preferences/", body, "application/json").status_code == status


def test_the_longest_offline_game_fits_however_it_is_indented(api):
    log = [["D", ms] for ms in range(LONGEST_OFFLINE_LOG)] + [["R", 10**9]]
    body = json.dumps({"id": "a" * 64, "number": 1, "log": log}, indent=8)
    assert api.post("offline-games/", body).status_code == 201


def test_the_longest_deck_is_accepted_and_is_read_in_the_worker(api, monkeypatch):
    monkeypatch.setattr(reader, "_decks_in", None)  # in this process
    text = (EASY + "\n" + ",\n" * LONGEST_DECK_TEXT)[:LONGEST_DECK_TEXT]
    assert api.post("deals/", {"deck": text}).json()["deck"] == EASY
    assert refusal(api.post("deals/", {"deck": "deck\n" * 4000})) == (400, "malformed")


def test_a_long_move_is_refused_unread(monkeypatch):
    monkeypatch.setattr(engine.notation, "tidy", None)
    with pytest.raises(MalformedError):
        parse_move("7H" + " " * 4000 + ">3")


@pytest.mark.parametrize("path", ["/accounts/login/", "/language/", "/admin/siteconfig/page/add/"])
def test_a_large_form_is_refused_unparsed(client, db, path):
    client.force_login(Player.objects.create_user("ann"))
    response = client.post(path, {"text": "x" * LARGEST_FORM})
    assert response.status_code == 413
    assert not hasattr(response.wsgi_request, "_post")


def test_an_operator_may_send_a_long_page(client, db):
    client.force_login(Player.objects.create_superuser("boss"))
    fields = {"kind": "terms", "language": "en", "text": "あ" * 100_000}
    assert client.post("/admin/siteconfig/page/add/", fields).status_code == 302
    assert Page.objects.get().text == fields["text"]


def test_headers_that_are_slow_to_parse_are_trimmed():
    async def application(scope, receive, send):
        seen.extend(scope["headers"])

    cookie, content_type = b'a=1; b="\\\\"; c="/"', b'a; b="' + b";" * 150
    sent = [(b"cookie", cookie), (b"host", b"\\"), *[(b"content-type", content_type)] * 3]
    seen = []
    asyncio.run(with_trimmed_headers(application)({"headers": sent}, None, None))
    assert seen[:3] == [(b"cookie", b'a=1; c="/"'), *sent[1:3]]
    assert sum(len(value) for _, value in seen[2:]) == 200
