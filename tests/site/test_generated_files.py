"""The files that are served from memory, which a test client would bypass."""

import re

import httpx
import pytest
from asgiref.sync import async_to_sync

from klondike_site.generated_files import with_generated_files
from siteconfig import current


def test_each_language_has_its_own_copy_with_the_usual_headers(server):
    german = {"Accept-Language": "de"}
    french = german | {"Cookie": "klondike_language=fr"}
    for headers, language in [({}, "en"), (german, "de"), (french, "fr")] * 2:
        answer = server.get("/offline/", headers=headers)
        assert re.search(r'lang="(\w+)"', answer.text)[1] == language
        assert "default-src 'self'" in answer.headers["Content-Security-Policy"]


def test_a_repeated_header_cannot_change_what_others_are_sent(server):
    unique = ("Accept-Encoding", "identity, repeated")  # so that no copy is kept yet
    server.get("/offline/")  # which reads the site's settings
    languages = [("Accept-Language", "ja"), ("Accept-Language", "en")]
    assert 'lang="ja"' in server.get("/offline/", headers=[unique, *languages]).text
    assert 'lang="en"' in server.get("/offline/", headers=[unique, languages[1]]).text


@pytest.fixture
def asks_the_view(monkeypatch):
    """Makes a request, and returns whether it reached the view, which answers as it is told."""
    monkeypatch.setattr(current, "is_stale", lambda: False)
    answers = []

    async def view(scope, receive, send):
        await send({"type": "http.response.start", **answers.pop()})
        await send({"type": "http.response.body", "body": b"text"})

    transport = httpx.ASGITransport(with_generated_files(view))

    @async_to_sync
    async def ask(path="/offline/", status=200, answer_headers=(), **headers):
        answers[:] = [{"status": status, "headers": answer_headers}]
        request = httpx.Request("GET", f"http://testserver{path}", headers=headers)
        assert await (await transport.handle_async_request(request)).aread() == b"text"
        return not answers

    return ask


def test_a_copy_lasts_until_the_sites_settings_may_have_changed(asks_the_view, monkeypatch):
    assert [asks_the_view(), asks_the_view()] == [True, False]
    monkeypatch.setattr(current, "last_known", lambda: current.Site(name="Card Room"))
    assert [asks_the_view(), asks_the_view()] == [True, False]
    assert asks_the_view(Host="other.test")
    monkeypatch.setattr(current, "is_stale", lambda: True)
    assert asks_the_view()


@pytest.mark.parametrize(
    "exchange",
    [
        {"path": "/offline/player/"},
        {"Accept": "text/html"},
        {"status": 503},
        {"answer_headers": [(b"Set-Cookie", b"klondike_session=1")]},
    ],
)
def test_nothing_personal_or_refused_is_kept(asks_the_view, exchange):
    assert [asks_the_view(**exchange), asks_the_view(**exchange)] == [True, True]
