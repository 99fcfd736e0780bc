from datetime import datetime
from typing import Annotated

from django.utils.translation import gettext, gettext_lazy
from msgspec import Meta, Struct

from games.models import Entrant, Notification
from games.models.names import local_event_name, local_nickname
from games.social.queries import winners_behind

_Kind = Notification.Kind
_SENTENCES = {
    _Kind.CHALLENGE_TAKEN: gettext_lazy("%(name)s took your challenge."),
    _Kind.CHALLENGE_INVITATION: gettext_lazy("%(name)s has sent you a challenge."),
    _Kind.ROOM_INVITATION: gettext_lazy("%(name)s invites you to a room."),
    _Kind.JOIN_REQUEST: gettext_lazy("%(name)s asks to join %(subject)s."),
    _Kind.JOIN_APPROVED: gettext_lazy("You are now a member of %(subject)s."),
    _Kind.JOIN_REFUSED: gettext_lazy("Your request to join %(subject)s was declined."),
    _Kind.MADE_OWNER: gettext_lazy("You are now the owner of %(subject)s."),
    _Kind.REMOVED: gettext_lazy("An organiser has removed you from %(subject)s."),
    _Kind.EVENT_STARTING: gettext_lazy("%(subject)s is about to start."),
    _Kind.EVENT_MOVED: gettext_lazy("%(subject)s has moved to another time."),
    _Kind.EVENT_CANCELLED: gettext_lazy("%(subject)s was cancelled."),
    _Kind.EVENT_STOPPED: gettext_lazy("%(subject)s was cut short. No more rounds will open."),
    _Kind.ROUND_OPEN: gettext_lazy("A round of %(subject)s is open."),
    _Kind.EVENT_RESULT: gettext_lazy("%(subject)s has finished. See where you came."),
    _Kind.RESULT_VOIDED: gettext_lazy("A result of yours in %(subject)s was voided."),
    _Kind.RESULT_RESTORED: gettext_lazy("A result of yours in %(subject)s is no longer void."),
    _Kind.READMITTED: gettext_lazy("An organiser has let you back into %(subject)s."),
    _Kind.WINNER_CHANGED: gettext_lazy(
        "The winner of %(subject)s has changed. Now first: %(name)s."
    ),
    _Kind.RENAMED: gettext_lazy("The operators have changed your name. You can choose another."),
    _Kind.NAME_RESTORED: gettext_lazy(
        "The operators have given back the name that they took away."
    ),
}
_NO_WINNER = gettext_lazy("%(subject)s no longer has a winner.")
_WINNERS_NAMED = 3  # of those who tie


class PersonView(Struct):
    player: str


class PeopleView(Struct):
    results: list[PersonView]
    next: str | None


class NotificationView(Struct):
    id: int
    kind: str
    text: str
    url: str
    read: bool
    created_at: datetime


class NotificationsView(Struct):
    results: list[NotificationView]
    next: str | None
    unread: int


def notification_view(notification: Notification) -> NotificationView:
    return NotificationView(
        notification.pk,
        notification.kind,
        _text_of(notification),
        notification.path,
        notification.is_read,
        notification.created_at,
    )


def _text_of(notification: Notification) -> str:
    sentence = _SENTENCES[_Kind(notification.kind)]
    if notification.kind == _Kind.WINNER_CHANGED:
        name = _names_of(winners_behind(notification, most=_WINNERS_NAMED + 1))
        sentence = sentence if name else _NO_WINNER
    elif (actor := notification.actor) is None:
        name = gettext("A former player")
    else:
        name = gettext("A guest") if actor.is_guest else actor.public_name
    return sentence % {"name": name, "subject": local_event_name(notification.subject)}


def _names_of(winners: list[Entrant]) -> str:
    names = [
        local_nickname(str(each)) if each.player else gettext("A former player")
        for each in winners[:_WINNERS_NAMED]
    ]
    return ", ".join([*names, "…"] if len(winners) > _WINNERS_NAMED else names)


class ReadRequest(Struct, forbid_unknown_fields=True):
    through: Annotated[int, Meta(ge=1, lt=2**53, description="The newest id seen")] | None = None
