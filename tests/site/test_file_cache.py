"""Small static files are answered from memory, exactly as the usual way would answer."""

import pytest
from twisted.internet.testing import StringTransport
from twisted.web.http import Request

from klondike_site.serving import file_cache

FOR_EVER = b"max-age=315360000, public, immutable"
GET = (
    b"GET /static/a.js HTTP/1.1\r\nHost: h\r\nAccept-Encoding: br\r\nConnection: keep-alive\r\n\r\n"
)


class Site:
    """One connection. `asked` has the requests that reached the application."""

    def __init__(self):
        self.asked, self.status, self.cache_control = [], 200, FOR_EVER
        site = self

        class Answering(Request):
            def process(self):
                site.asked.append(self)
                if self.path != b"/slow":
                    site.answer(self)

        self.channel, self.transport = file_cache.CachingChannel(), StringTransport()
        self.channel.requestFactory, self.transport.unsent_bytes = Answering, 0
        self.channel.makeConnection(self.transport)

    def answer(self, request):
        body = request.path + (request.getHeader(b"accept-encoding") or b"")
        request.setResponseCode(self.status)
        request.setHeader(b"cache-control", self.cache_control)
        request.setHeader(b"content-length", b"%d" % len(body))
        self.channel.keep(request, body)
        request.write(body)
        request.finish()

    def send(self, data):
        self.transport.clear()
        self.channel.dataReceived(data)
        return self.transport.value()


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(file_cache, "_answers", {})
    return Site()


def test_a_repeat_gets_the_same_bytes_without_the_application(site):
    first, other = site.send(GET), Site()
    assert other.send(GET) == first
    assert first.endswith(b"\r\n\r\n/static/a.jsbr")
    assert other.asked == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"GET", b"HEAD"),
        (b"a.js", b"b.js"),
        (b": br", b": gzip"),
        (b"HTTP/1.1", b"HTTP/1.0"),
        (b"keep-alive", b"close"),
        (b"Host: h", b"RANGE: bytes=0-1"),
        (b"Host: h", b'If-None-Match: "a"'),
        (b"Host: h", b"Content-Length: 0"),
        (b"Host: h", b"accept-encoding: gzip"),
    ],
)
def test_any_other_request_goes_the_usual_way(site, old, new):
    site.send(GET)
    site.send(GET.replace(old, new))
    assert len(site.asked) == 2


@pytest.mark.parametrize(
    "earlier",
    [b"GET /slow HTTP/1.1\r\n\r\n", b"POST /slow HTTP/1.1\r\nContent-Length: 999\r\n\r\n", b"X"],
    ids=["an unanswered request", "the start of a body", "the start of a line"],
)
def test_it_never_answers_out_of_turn(site, earlier):
    site.send(GET)
    site.send(earlier)
    answer = site.send(GET)
    assert not answer or len(site.asked) == 2


def test_a_client_that_has_not_read_its_answers_goes_the_usual_way(site):
    site.send(GET)
    site.transport.unsent_bytes = 1
    site.send(GET)
    assert len(site.asked) == 2


@pytest.mark.parametrize(("status", "cache_control"), [(404, FOR_EVER), (200, b"max-age=0")])
def test_only_a_file_that_never_changes_is_kept(site, status, cache_control):
    site.status, site.cache_control = status, cache_control
    site.send(GET)
    site.send(GET)
    assert len(site.asked) == 2


def test_few_are_kept(site):
    for number in range(file_cache.MOST_KEPT + 10):
        site.send(GET.replace(b"br", b"%d" % number))
    assert 0 < len(file_cache._answers) <= file_cache.MOST_KEPT
