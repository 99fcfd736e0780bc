"""One request or socket message, and how it is sent."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic
from typing import Any
from urllib.parse import quote, urlencode

from django.conf import settings

from benchmarks.abuse.sweep.large_site import LargeSite
from benchmarks.abuse.sweep.scene import Scene
from benchmarks.abuse.watching import Answers
from benchmarks.abuse.wire import Connection, Request, as_json, frame, fresh_address
from klondike_site.form_limits import LARGEST_FORM

SECONDS = 0.2  # after which a case is not repeated
READS, WRITES = 10, 3  # the most repeats
# The veteran is in many cases, and so may have to wait for their budget.
_OVERSPENT, _MOST_TRIES = (429, "throttled"), 8

Fields = dict[str, Any]


@dataclass
class Case:
    """`line` is a method, or WS, and a path. Its {names} and `by` are those of a `Scene`."""

    line: str
    expected: int | str = 200  # a status, or a message's type
    body: Fields | bytes | Callable[[Any], Fields | bytes] | None = None
    by: str | None = "me"
    note: str = ""
    once: bool = False
    headers: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        return f"{self.line[:90]} ({self.note})" if self.note else self.line

    @property
    def method(self) -> str:
        return self.line.partition(" ")[0]

    @property
    def path(self) -> str:
        return self.line.partition(" ")[2]

    def requests(self, site: LargeSite) -> list[Request]:
        """A read is repeated as it is, and a write on fresh objects."""
        if self.once:
            return [self._request(Scene(site))]
        if self.method == "GET":
            return [self._request(Scene(site))] * READS
        return [self._request(Scene(site)) for _ in range(WRITES)]

    async def send(self, port: int, requests: list[Request]) -> Answers:
        answers: Answers = Counter()
        address, deadline = fresh_address(), monotonic() + SECONDS
        for request in requests:
            for _ in range(_MOST_TRIES):
                if (answer := await self._answer_to(request, port, address)) not in _OVERSPENT:
                    break
                await asyncio.sleep(2)
            answers[answer] += 1
            if monotonic() > deadline:
                break
        return answers

    async def _answer_to(self, request: Request, port: int, address: str) -> object:
        with await Connection.open(port, address) as link:
            if self.method != "WS":
                return (await link.ask(request))[0]
            message = await link.upgrade(request.path, request.headers)
            if request.body:
                await link.send(frame(request.body))
                message = await link.message() if message["type"] == self.expected else message
            while message["type"] not in (self.expected, "error"):
                message = await link.message()
            return message.get("code", message["type"])

    def _request(self, scene: Scene) -> Request:
        if self.by:
            scene.browser.force_login(scene[self.by])
        path = quote(self.path.format_map(scene), safe="/?&=%:+,")
        body = self.body(scene) if callable(self.body) else self.body
        csrf = secrets.token_hex(16)
        cookies = {name: each.value for name, each in scene.browser.cookies.items()}
        cookies[settings.CSRF_COOKIE_NAME] = csrf
        headers = {
            "Accept": "*/*" if path.startswith("/api/") else "text/html",
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
            "X-CSRFToken": csrf,
        }
        if isinstance(body, dict):
            body = self._largest(body, csrf)
        return Request(self.method, path, headers | self.headers, body or b"")

    def _largest(self, fields: Fields, csrf: str) -> bytes:
        """Padded to the most that is accepted."""
        if self.method == "WS":
            return as_json(fields).ljust(4096)
        if self.path.startswith("/api/"):
            return as_json(fields).ljust(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
        form = urlencode(fields | {"csrfmiddlewaretoken": csrf, "padding": ""}, doseq=True)
        return (form + "%C3%A9e" * ((LARGEST_FORM - len(form)) // 7)).encode()
