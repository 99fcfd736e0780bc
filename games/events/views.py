from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import get_template
from django.utils import timezone
from django.utils.formats import get_format
from django.utils.translation import get_language, gettext

from games.clubs.queries import membership_in, organiser_in
from games.common.pages import private_page, viewer_of
from games.common.paging import ListPage, PageQuery, sliced
from games.common.reading import read_query
from games.events.queries.events import EventAccess, events_for
from games.events.queries.results import Placing
from games.events.queries.standings import EntrantRow, EventStandings, standings_of
from games.events.schemas.requests import EventsQuery
from games.events.schemas.responses import own_event_view, own_frame, shared_frame
from games.events.services.clock import current_access
from games.models import Entrant, Event, Game, Kind
from games.models.mode import mode_of
from games.play.schemas.games import rules_view
from games.play.schemas.replays import replays_of
from games.play.views import side_by_side_page

_REMOVED_LISTED = 100


@private_page
def event_list(request: HttpRequest) -> HttpResponse:
    viewer, asked = viewer_of(request), read_query(request.GET, EventsQuery)
    context = {
        "member": membership_in(asked.club, viewer) if asked.club else None,
        "paging": sliced(events_for(viewer, asked.club), asked.page),
    }
    return render(request, "events/list.html", context)


@private_page
def new_event(request: HttpRequest) -> HttpResponse:
    slug = read_query(request.GET, EventsQuery).club
    club = organiser_in(slug, viewer_of(request)).club if slug else None
    return render(request, "events/form.html", {"club": club})


@private_page
def edit_event(request: HttpRequest, code: str) -> HttpResponse:
    access = current_access(code, viewer_of(request))
    event = access.as_organiser()
    if event.status != Event.Status.SCHEDULED:
        return redirect(event)
    context = {"event": event, "club": event.club, "plan": own_event_view(access, request.user.pk)}
    return render(request, "events/form.html", context)


@private_page
def event_page(request: HttpRequest, code: str) -> HttpResponse:
    """The event's one page: its lobby, its table, the breaks and the result."""
    access = current_access(code, viewer_of(request))
    standings, mode = standings_of(access.event), mode_of(Kind.EVENT)
    own = own_frame(standings, request.user.pk, access.joining_path)
    context = {
        **access._asdict(),
        "frame": {**shared_frame(standings), **own, "now": timezone.now()},
        "link": request.build_absolute_uri(access.joining_path),
        "decimal_comma": _has_decimal_comma(),
        "mode": mode,
        "game_title": str(mode.name),
    }
    return render(request, "events/event.html", context)


@private_page
def standings_page(request: HttpRequest, code: str) -> HttpResponse:
    access = current_access(code, viewer_of(request))
    standings = standings_of(access.event)
    removed = access.event.entrants.filter(state=Entrant.State.REMOVED)
    removed = removed.exclude(player__is_active=False)
    paging = sliced(standings.rows, read_query(request.GET, PageQuery).page)
    rows = [{"row": row, "rounds": standings.rounds} for row in paging.rows]
    context = {
        **access._asdict(),
        "rounds": _numbers(standings),
        "paging": _rendered(access, standings, "events/standings_row.html", paging, rows),
        "decimal_comma": _has_decimal_comma(),
        "removed": removed.select_related("player")[:_REMOVED_LISTED] if access.organises else [],
    }
    return render(request, "events/standings.html", context)


@private_page
def round_results(request: HttpRequest, code: str, number: int) -> HttpResponse:
    access = current_access(code, viewer_of(request))
    standings = standings_of(access.event)
    began, own = standings.in_round(number), standings.by_player.get(request.user.pk)
    round_, paging = standings.round(number), sliced(began, read_query(request.GET, PageQuery).page)
    rows = [{"row": r, "placing": p, "result": p.result, "round": round_} for r, p in paging.rows]
    context = {
        **access._asdict(),
        "round": round_,
        "rounds": _numbers(standings),
        "paging": _rendered(access, standings, "events/round_row.html", paging, rows, number),
        "own": next((placing for row, placing in began if row is own), None),
        "can_compare": bool(_pair_to_compare(standings, number, request.user.pk)),
    }
    return render(request, "events/round.html", context)


@private_page
def round_replay(request: HttpRequest, code: str, number: int) -> HttpResponse:
    event = current_access(code, viewer_of(request)).event
    standings = standings_of(event)
    if not (pair := _pair_to_compare(standings, number, request.user.pk)):
        return redirect("event_round", event.code, number)
    # The page reuses the race replay, so the two games are described as a race.
    players = [
        {"seat": row.entrant, "name": row.name, "label": row.label, "game": placing.result.game}
        for row, placing in pair
    ]
    games = Game.objects.filter(public_id__in=[placing.result.game for _, placing in pair])
    viewer = standings.by_player.get(request.user.pk)
    race = {"players": players, "seat": viewer and viewer.entrant, "seconds": event.seconds}
    context = {
        "heading": gettext("Round %(number)s") % {"number": number},
        "back": f"{event.get_absolute_url()}rounds/{number}/",
        "data": {"race": {**race, "rules": rules_view(event.rules)}, "replays": replays_of(games)},
    }
    return side_by_side_page(request, "events/replay.html", context)


def _rendered(
    access: EventAccess,
    standings: EventStandings,
    template: str,
    paging: ListPage[Any],
    rows: list[dict[str, Any]],
    round_number: int = 0,
) -> ListPage[tuple[int | None, str]]:
    """The page, with a player's id and the cells' HTML for each row. The rows are most of a page's
    cost, so they are rendered without the request, and once for all viewers of one kind."""

    def render_rows() -> list[tuple[int | None, str]]:
        cells = get_template(template)
        return [(each["row"].player_id, cells.render(each | access._asdict())) for each in rows]

    key = "rows", round_number, paging.number, access.organises, get_language()
    return paging._replace(rows=standings.derived.get(key, render_rows))


def _numbers(standings: EventStandings) -> range:
    return range(1, len(standings.rounds) + 1)


def _pair_to_compare(
    standings: EventStandings, number: int, viewer_id: int | None
) -> list[tuple[EntrantRow, Placing]]:
    """The winner's game and the viewer's. A winner, or a watcher, gets the runner-up's. It is empty
    until the round has ended, and if either game was deleted with its player."""
    if not standings.round(number).ended_at or not (began := standings.in_round(number)):
        return []
    own = [row for row in began[1:] if viewer_id and row[0].player_id == viewer_id]
    pair = [began[0], *(own or [row for row in began[1:2] if row[1].round_score])]
    return pair if all(placing.result.game for _, placing in pair) else []


def _has_decimal_comma() -> bool:
    """In the reader's language, which is the best guess at that of their spreadsheet."""
    return bool(get_format("DECIMAL_SEPARATOR") == ",")
