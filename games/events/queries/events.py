"""Fetches events for a caller. To an outsider, a club's event does not exist."""

from typing import NamedTuple

from django.db.models import F, Q, QuerySet

from accounts.models import Player
from games.clubs.queries import membership_in, memberships_of, role_in
from games.clubs.reasons import ClubReason
from games.common.errors import ForbiddenError, NotFoundError, first_or_404
from games.events.reasons import EventReason
from games.models import Entrant, Event, Game
from games.models.club import MEMBERS, ORGANISERS


class EventAccess(NamedTuple):
    """An event, and what its viewer may do there."""

    event: Event
    organises: bool

    @property
    def joining_path(self) -> str:
        """The link to share. An organiser's includes the club's invite."""
        if self.organises and self.event.club:
            return f"{self.event.club.invite_path}?event={self.event.code}"
        return self.event.get_absolute_url()

    def as_organiser(self) -> Event:
        if not self.organises:
            raise ForbiddenError(ClubReason.ORGANISERS_ONLY)
        return self.event


def event_access(code: str, viewer: Player | None) -> EventAccess:
    event = first_or_404(Event.objects.filter(code=code.upper()), EventReason.NO_SUCH_EVENT)
    return access_to(event, viewer)


def access_to(event: Event, viewer: Player | None) -> EventAccess:
    if event.club_id is None:
        is_staff = viewer and event.is_listed and viewer.is_staff
        is_operator = is_staff and viewer and viewer.has_perm("games.change_event")
        return EventAccess(event, bool(is_operator or (viewer and viewer.pk == event.maker_id)))
    if (role := role_in(event.club_id, viewer.pk if viewer else None)) in MEMBERS:
        return EventAccess(event, role in ORGANISERS)
    raise NotFoundError(EventReason.NO_SUCH_EVENT)


def event_on_wall(key: str) -> Event:
    shared = Event.objects.exclude(wall_key="")
    return first_or_404(shared.filter(wall_key=key), EventReason.NO_SUCH_WALL)


def entrant_of(event: Event, player_id: int | None) -> Entrant | None:
    return Entrant.objects.filter(event=event, player=player_id).first() if player_id else None


def winners_of(event: Event) -> QuerySet[Entrant]:
    """A finished event's, as last announced, which takes no count."""
    return event.entrants.filter(is_winner=True).select_related("player").order_by("pk")


def games_in(event: Event, player_id: int) -> QuerySet[Game]:
    return Game.objects.filter(round__in=event.rounds.all(), player=player_id)


def is_open_to(event: Event, player_id: int | None) -> bool:
    return not event.club_id or role_in(event.club_id, player_id) in MEMBERS


def events_for(viewer: Player | None, club: str = "") -> QuerySet[Event]:
    """One club's events. Or else: the public ones that have not ended, those of the viewer's clubs,
    and the open ones that they made or entered."""
    if club:
        return in_order(membership_in(club, viewer).club.events.all())
    shown = Q(is_listed=True, ended_at=None)
    if viewer:
        entered = viewer.entries.exclude(state=Entrant.State.REMOVED).values("event")
        shown |= Q(club=None) & (Q(maker=viewer) | Q(pk__in=entered))
        shown |= Q(club__in=memberships_of(viewer).order_by().values("club"))
    return in_order(Event.objects.filter(shown))


def in_order(events: QuerySet[Event]) -> QuerySet[Event]:
    """What is on or coming, the soonest first; and then the past, the latest first."""
    return events.select_related("club").order_by(
        F("ended_at").desc(nulls_first=True), "starts_at", "pk"
    )
