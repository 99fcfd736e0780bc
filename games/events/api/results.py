from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from games.common.api.paging import paged
from games.common.api.public import PublicView
from games.common.api.schema import route
from games.common.pages import viewer_of
from games.common.paging import PageQuery
from games.common.reading import read_query
from games.events.queries.standings import standings_of
from games.events.schemas.files import calendar_of, standings_csv
from games.events.schemas.requests import SpreadsheetQuery
from games.events.schemas.responses import (
    RoundRowView,
    RoundView,
    StandingView,
    own_standing,
    round_row_view,
    round_view,
    standing_view,
)
from games.events.services.clock import current_access
from games.models import Event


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
        content = standings_csv(standings_of(event), decimal_comma=asked.separator == "semicolon")
        return _download(event, content, "text/csv", "csv")


class Calendar(PublicView):
    @route("get_event_calendar", {(200, "text/calendar"): OpenApiTypes.STR}, (404,))
    def get(self, request: Request, code: str) -> HttpResponse:
        """The event's dates, as an iCalendar file."""
        event = _event(request, code)
        content = calendar_of(event, request.build_absolute_uri(event.get_absolute_url()))
        return _download(event, content, "text/calendar", "ics")


def _event(request: Request, code: str) -> Event:
    return current_access(code, viewer_of(request)).event


def _download(event: Event, content: bytes, media_type: str, extension: str) -> HttpResponse:
    day = event.starts_at.astimezone(event.zone).date()
    name = f"{slugify(event.name) or event.code}-{day}.{extension}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=f"{media_type}; charset=utf-8", headers=headers)
