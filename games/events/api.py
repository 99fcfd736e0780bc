import gzip

from django.http import HttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from msgspec import Struct
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import Caller
from games.clubs.queries import organiser_in
from games.common.api.handlers import PublicView, paged, player_of
from games.common.api.schema import route
from games.common.errors import ForbiddenError
from games.common.pages import viewer_of
from games.common.paging import PageQuery
from games.common.rates import Rate, new_games
from games.common.reading import read, read_query
from games.events.queries.events import EventAccess, access_to, events_for
from games.events.queries.standings import standings_of
from games.events.reasons import EventReason
from games.events.schemas.files import calendar_of, standings_csv
from games.events.schemas.requests import EventRequest, EventsQuery, SpreadsheetQuery, VoidRequest
from games.events.schemas.responses import (
    OwnEventView,
    RoundRowView,
    RoundView,
    StandingView,
    own_event_view,
    own_standing,
    round_row_view,
    round_view,
    standing_view,
)
from games.events.services import dealing, entries, plans, rulings
from games.events.services.clock import current, current_access
from games.models import Club, Event
from games.play.api import game_response
from games.play.schemas.games import GameView
from games.races.schemas.requests import JoinRequest

_REFUSALS = (403, 404)
new_events = Rate("events", 120, 3600, EventReason.MANY_EVENTS)
new_entries = Rate("entries", 120, 600, EventReason.MANY_ENTRIES)


class EventsView(Struct):
    results: list[OwnEventView]
    next: str | None


class Events(PublicView):
    permission_classes = (IsAuthenticatedOrReadOnly,)  # type: ignore[assignment]

    @route("list_events", {200: EventsView}, (404,), query=EventsQuery)
    def get(self, request: Request) -> Response:
        """The caller's events, their clubs', and the public ones to come. Past ones are last."""
        viewer, club = viewer_of(request), read_query(request.query_params, EventsQuery).club

        def view(event: Event) -> OwnEventView:
            return own_event_view(access_to(current(event), viewer), request.user.pk)

        return Response(EventsView(*paged(request, events_for(viewer, club), view)))

    @route("create_event", {201: OwnEventView}, (404, 429), body=EventRequest)
    def post(self, request: Request) -> Response:
        """Schedules an event. Its maker is not an entrant until they join."""
        asked, maker = read(request.data, EventRequest), player_of(request)
        club = _club_to_organise(request, asked.club)
        new_events.spend(maker.pk)
        event = plans.create(maker, club, asked.plan, reuse=request.auth is None)
        return _answer(request, event, 201)


class OneEvent(PublicView):
    permission_classes = (IsAuthenticatedOrReadOnly,)  # type: ignore[assignment]

    @route("get_event", {200: OwnEventView}, (404,))
    def get(self, request: Request, code: str) -> Response:
        """An event. A club's is for its members alone. The code may be in any letter case."""
        return Response(own_event_view(current_access(code, viewer_of(request)), request.user.pk))

    @route("edit_event", {200: OwnEventView}, (*_REFUSALS, 429), body=EventRequest)
    def put(self, request: Request, code: str) -> Response:
        """An organiser replaces the plan, before the start. An `allows_` field left out is kept."""
        event, asked = _event_to_organise(request, code), read(request.data, EventRequest)
        if asked.club and _club_to_organise(request, asked.club) != event.club:
            raise ForbiddenError(EventReason.CLUB_IS_FIXED)
        new_events.spend(request.user.pk)
        plan = asked.plan
        if event.repeat == Event.Repeat.DAILY and not asked.weekly:  # only the admin offers that
            del plan["repeat"]
        return _answer(request, plans.edit(event, plan))


class Cancel(APIView):
    @route("cancel_event", {200: OwnEventView}, _REFUSALS)
    def post(self, request: Request, code: str) -> Response:
        """An organiser cancels it, before the start. A weekly event is not made again."""
        return _answer(request, plans.cancel(_event_to_organise(request, code)))


class Stop(APIView):
    @route("stop_event", {200: OwnEventView}, _REFUSALS)
    def post(self, request: Request, code: str) -> Response:
        """An organiser makes the latest round the last. If nobody has played, it is cancelled."""
        return _answer(request, plans.stop(_event_to_organise(request, code)))


class Join(APIView):
    @route("join_event", {200: OwnEventView}, (*_REFUSALS, 429), body=JoinRequest)
    def post(self, request: Request, code: str) -> Response:
        """Enters, before the start or after it. `name` is what a guest is called."""
        access = current_access(code, player := player_of(request))
        new_entries.spend(player.pk)
        name = read(request.data, JoinRequest).name
        entries.join(access.event, player, name, via_api=request.auth is not None)
        return Response(own_event_view(access, player.pk))


class Leave(APIView):
    @route("leave_event", {204: None}, (404, 429))
    def post(self, request: Request, code: str) -> Response:
        """Withdraws, and resigns any open game. Rounds that were begun still count."""
        event = current_access(code, player := player_of(request)).event
        new_entries.spend(player.pk)
        entries.leave(Event.objects.filter(pk=event.pk), player)
        return Response(status=204)


class Games(APIView):
    @route("start_round", {200: GameView, 201: GameView}, (*_REFUSALS, 429))
    def post(self, request: Request, code: str, number: int) -> Response:
        """Deals the caller's one attempt at an open round, or with 200 gives the one they have."""
        event = current_access(code, player := player_of(request)).event
        new_games.spend(player.pk)
        caller = Caller(player, via_api=request.auth is not None)
        game, is_new = dealing.start_attempt(event, number, caller)
        return game_response(game, is_new)


class Wall(APIView):
    @route("share_wall", {200: OwnEventView}, _REFUSALS)
    def put(self, request: Request, code: str) -> Response:
        """An organiser shares the wall by a read-only link, which is then in `wall`."""
        return _answer(request, plans.share_wall(_event_to_organise(request, code), shared=True))

    @route("stop_sharing_wall", {204: None}, _REFUSALS)
    def delete(self, request: Request, code: str) -> Response:
        """That link stops working, and its screens go blank."""
        plans.share_wall(_event_to_organise(request, code), shared=False)
        return Response(status=204)


class Removal(APIView):
    @route("remove_entrant", {204: None}, _REFUSALS)
    def put(self, request: Request, code: str, entrant: int) -> Response:
        """An organiser removes an entrant, whose results then count for nothing."""
        rulings.set_removed(_event_to_organise(request, code), entrant, removed=True)
        return Response(status=204)

    @route("readmit_entrant", {204: None}, _REFUSALS)
    def delete(self, request: Request, code: str, entrant: int) -> Response:
        """Takes a removal back."""
        rulings.set_removed(_event_to_organise(request, code), entrant, removed=False)
        return Response(status=204)


class Void(APIView):
    @route("void_result", {204: None}, _REFUSALS, body=VoidRequest)
    def put(self, request: Request, code: str, number: int, entrant: int) -> Response:
        """An organiser voids one result. All who can see the event can read the reason."""
        event, reason = _event_to_organise(request, code), read(request.data, VoidRequest).reason
        rulings.void(event, number, entrant, player_of(request), reason)
        return Response(status=204)

    @route("restore_result", {204: None}, _REFUSALS)
    def delete(self, request: Request, code: str, number: int, entrant: int) -> Response:
        """Takes an organiser's void back."""
        rulings.restore(_event_to_organise(request, code), number, entrant)
        return Response(status=204)


class StandingsView(Struct):
    results: list[StandingView]
    next: str | None
    me: StandingView | None


class RoundResultsView(Struct):
    results: list[RoundRowView]
    next: str | None
    round: RoundView


class StandingsTable(PublicView):
    @route("get_event_standings", {200: StandingsView}, (404,), query=PageQuery)
    def get(self, request: Request, code: str) -> Response:
        """Every entrant, the leaders first. A round that is under way counts as it stands."""
        standings = standings_of(_event(request, code))
        rows = paged(request, standings.rows, standing_view)
        return Response(StandingsView(*rows, own_standing(standings, request.user.pk)))


class RoundResults(PublicView):
    @route("get_round", {200: RoundResultsView}, (404,), query=PageQuery)
    def get(self, request: Request, code: str, number: int) -> Response:
        """Those who began a round, in its order. Once it has ended, each has a `game` to replay."""
        standings = standings_of(_event(request, code))
        found = standings.round(number)
        rows = paged(request, standings.in_round(number), lambda row: round_row_view(found, *row))
        return Response(RoundResultsView(*rows, round_view(found)))


class Spreadsheet(PublicView):
    @route("get_event_csv", {(200, "text/csv"): OpenApiTypes.STR}, (404,), query=SpreadsheetQuery)
    def get(self, request: Request, code: str) -> HttpResponse:
        """The standings: a header, then a row for each entrant."""
        event, asked = _event(request, code), read_query(request.query_params, SpreadsheetQuery)
        standings, has_comma = standings_of(event), asked.separator == "semicolon"
        plain, gzipped = standings.derived.get(
            ("csv", has_comma), lambda: _with_gzip(standings_csv(standings, has_comma))
        )
        response = _download(event, plain, "text/csv", "csv")
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            response.content, response["Content-Encoding"] = gzipped, "gzip"
        patch_vary_headers(response, ["Accept-Encoding"])
        return response


class Calendar(PublicView):
    @route("get_event_calendar", {(200, "text/calendar"): OpenApiTypes.STR}, (404,))
    def get(self, request: Request, code: str) -> HttpResponse:
        """The event's dates, as an iCalendar file."""
        event = _event(request, code)
        content = calendar_of(event, request.build_absolute_uri(event.get_absolute_url()))
        return _download(event, content, "text/calendar", "ics")


def _event(request: Request, code: str) -> Event:
    return current_access(code, viewer_of(request)).event


def _event_to_organise(request: Request, code: str) -> Event:
    return current_access(code, player_of(request)).as_organiser()


def _club_to_organise(request: Request, slug: str | None) -> Club | None:
    return organiser_in(slug, player_of(request)).club if slug else None


def _answer(request: Request, event: Event, status: int = 200) -> Response:
    """The event as an organiser sees it."""
    return Response(own_event_view(EventAccess(current(event), True), request.user.pk), status)


def _with_gzip(content: bytes) -> tuple[bytes, bytes]:
    """The middleware would compress it again for each caller."""
    return content, gzip.compress(content, compresslevel=1)


def _download(event: Event, content: bytes, media_type: str, extension: str) -> HttpResponse:
    day = event.starts_at.astimezone(event.zone).date()
    name = f"{slugify(event.name) or event.code}-{day}.{extension}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=f"{media_type}; charset=utf-8", headers=headers)
