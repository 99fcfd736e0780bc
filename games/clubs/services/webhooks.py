"""Posts a club's news to its chat. A message is saved with the news, and a chore sends it, so a
slow chat server delays nothing else. A crash just after a post can repeat it."""

import html
import re
from datetime import datetime, timedelta
from typing import Any

import httpx
from django.conf import settings
from django.db import close_old_connections
from django.utils import timezone

from games.clubs.reasons import ClubReason
from games.clubs.signals import message_sending
from games.common.background import Chore, earliest
from games.common.errors import isolated
from games.common.leases import claim
from games.common.runtime import runtime
from games.engine import MalformedError
from games.models import ChatMessage, Club, Event

MOST_WAITING, MOST_TRIES = 20, 4  # messages of one club; tries of one message
_MOST_IN_A_RUN = 100
_TIMEOUT_SECONDS = 5
_RETRY_AFTER = timedelta(seconds=30)
_LONGEST_ADDRESS = 500
# The last is the dot of a numbered list, which Discord would renumber.
_DISCORD_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#-]|(?<=\d)\.(?= )")
_DISCORD_NO_EMBEDS = 4


def clean_address(text: str) -> str:
    address = text.strip()
    if address and not settings.WEBHOOK_ORIGINS:
        raise MalformedError(ClubReason.NO_WEBHOOKS)
    if address and not _is_allowed(address):
        raise MalformedError(ClubReason.BAD_WEBHOOK, origins=", ".join(settings.WEBHOOK_ORIGINS))
    return address


def post(club: Club | None, text: str, path: str, leaders_of: Event | None = None) -> None:
    if club and club.webhook and club.chat_messages.count() < MOST_WAITING:
        club.chat_messages.create(text=text, path=path, leaders_of=leaders_of)
        chat_sender.wake_on_commit()


def send_chat_messages() -> datetime | None:
    """A chore. A message that fails is tried again when its lease ends, by a later run."""
    due = ChatMessage.objects.filter(due_at__lte=timezone.now()).select_related("club")
    for _ in range(_MOST_IN_A_RUN):
        if runtime.stopping.is_set() or not (message := claim(due.order_by("pk"), _RETRY_AFTER)):
            break
        error, can_retry = "Not sent", False
        with isolated(f"chat message {message.pk}"):
            error, can_retry = _send(message)
        club = Club.objects.filter(pk=message.club_id, webhook=message.club.webhook)
        club.update(webhook_error=error)
        if not can_retry or message.tries + 1 >= MOST_TRIES:
            message.delete()
    return earliest(ChatMessage.objects.all())


chat_sender = Chore("chat sender", send_chat_messages, pause=1)


def body_of(message: ChatMessage) -> dict[str, object]:
    """Slack reads `text`, and Discord `content`. In neither can a name mention, link or format."""
    responses: list[Any] = message_sending.send(ChatMessage, message=message)
    rows = [row for _, lines in responses for row in lines]
    text = re.sub(r"@|:(?=//)", "\\g<0>\N{ZERO WIDTH SPACE}", "\n".join([message.text, *rows]))
    link = f"\n{settings.PUBLIC_URL}{message.path}" if settings.PUBLIC_URL else ""
    return {
        "text": html.escape(text, quote=False) + link,
        "mrkdwn": False,
        "unfurl_links": False,
        "content": _DISCORD_MARKUP.sub(r"\\\g<0>", text) + link,
        "allowed_mentions": {"parse": []},
        "flags": _DISCORD_NO_EMBEDS,
    }


def _send(message: ChatMessage) -> tuple[str, bool]:
    """What went wrong, if anything, and whether another try might work."""
    address = message.club.webhook
    if not _is_allowed(address):  # the operator's list may have changed
        return "Host not allowed", False
    body = body_of(message)
    close_old_connections()
    try:
        # As a stream, so that the answer's body is never read.
        with httpx.stream(
            "POST", address, json=body, follow_redirects=False, timeout=_TIMEOUT_SECONDS
        ) as answer:
            status = answer.status_code
    except httpx.HTTPError as error:
        # Retry only a failure to connect. After any other, the message may have been posted.
        return type(error).__name__, isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
    return "" if answer.is_success else f"HTTP {status}", status == 429 or status >= 500


def _is_allowed(address: str) -> bool:
    """Compares the text up to the slash after the host, so no URL parser can see another host."""
    prefixes = tuple(f"{origin}/" for origin in settings.WEBHOOK_ORIGINS)
    is_plain = len(address) <= _LONGEST_ADDRESS and re.fullmatch("[!-~]+", address)
    return bool(is_plain) and address.lower().startswith(prefixes)
