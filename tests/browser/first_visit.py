"""A first visit in Chromium, service worker included, as the network sees it."""

import time
from contextlib import closing
from typing import NamedTuple

from tests.browser.network import Link

CARDS_ARE_DEALT = "() => document.querySelectorAll('.card').length === 52 && performance.now()"


class Visit(NamedTuple):
    seconds_to_cards: float
    to_the_table: list[str]  # the requests, up to the game's socket
    in_all: list[str]
    downloaded: int  # bytes


def first_visit(browser, server, locale="en", **network):
    """The visitor closes the help. It ends once the worker and the bar's socket are running."""
    with closing(Link(server, **{"round_trip": 0, **network})) as link:
        with browser.new_context(locale=locale, reduced_motion="reduce") as context:
            page = context.new_page()
            page.goto(link.url, wait_until="commit")
            ms = page.wait_for_function(CARDS_ARE_DEALT, polling=10).json_value()
            _wait_for(page, link, "GET /ws/games/")
            to_the_table = link.requests[: _index_of(link, "GET /ws/games/") + 1]
            page.click("#help-dialog .primary")
            page.wait_for_function("() => navigator.serviceWorker.controller", polling=100)
            for request in ("POST /preferences/", "GET /ws/me/"):
                _wait_for(page, link, request)
        return Visit(ms / 1000, to_the_table, link.requests, link.downloaded)


def _index_of(link, start):
    return next((i for i, each in enumerate(link.requests) if each.startswith(start)), None)


def _wait_for(page, link, start):
    deadline = time.monotonic() + 30
    while _index_of(link, start) is None:
        assert time.monotonic() < deadline, f"No {start} among {link.requests}"
        page.wait_for_timeout(50)
