from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.formats import get_format
from django.utils.translation import gettext

from games.clubs.queries import membership_in, organiser_in
from games.common.pages import private_page, viewer_of
from games.common.paging import PageQuery, sliced
from games.common.reading import read_query
from games.events.queries.events import events_for
from games.events.queries.standings import EntrantRow, EventStandings, Placing, standings_of
from games.events.schemas.requests import EventsQuery
from games.events.schemas.responses import own_event_view, own_frame, shared_frame
from games.events.services.clock import current_access
from games.models import Entrant, Event, Game, Kind
from games.models.mode import mode_of
from games.play.schemas.games import rules_view
from games.play.schemas.replays import replays_of

_REMOVED_LISTED = 100


@private_page
def events(request: HttpRequest) -> HttpResponse:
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
    found = current_access(code, viewer_of(request))
    event = found.as_organiser()
    if event.status != Event.Status.SCHEDULED:
        return redirect(event)
    context = {"event": event, "club": event.club, "plan": own_event_view(found, request.user.pk)}
    return render(request, "events/form.html", context)


@private_page
def event(request: HttpRequest, code: str) -> HttpResponse:
    """The event's one page: its lobby, its table, the breaks and the result."""
    found = current_access(code, viewer_of(request))
    count, mode = standings_of(found.event), mode_of(Kind.EVENT)
    frame = {**shared_frame(count), **own_frame(count, request.user.pk, found.joining_path)}
    context = {
        **found._asdict(),
        "frame": {**frame, "now": timezone.now()},
        "link": request.build_absolute_uri(found.joining_path),
        "decimal_comma": _has_decimal_comma(),
        "mode": mode,
        "game_title": str(mode.name),
    }
    return render(request, "events/event.html", context)


@private_page
def standings(request: HttpRequest, code: str) -> HttpResponse:
    found = current_access(code, viewer_of(request))
    count = standings_of(found.event)
    removed = found.event.entrants.filter(state=Entrant.State.REMOVED).exclude(
        player__is_active=False
    )
    context = {
        **found._asdict(),
        "rounds": count.rounds,
        "paging": sliced(count.lines, read_query(request.GET, PageQuery).page),
        "decimal_comma": _has_decimal_comma(),
        "removed": removed.select_related("player")[:_REMOVED_LISTED] if found.organises else [],
    }
    return render(request, "events/standings.html", context)


@private_page
def round_results(request: HttpRequest, code: str, number: int) -> HttpResponse:
    found = current_access(code, viewer_of(request))
    count = standings_of(found.event)
    context = {
        **found._asdict(),
        "round": count.round(number),
        "rounds": count.rounds,
        "paging": sliced(count.in_round(number), read_query(request.GET, PageQuery).page),
        "own": (own := count.by_player.get(request.user.pk)) and own.placings[number - 1],
        "can_compare": bool(_pair_to_compare(count, number, request.user.pk)),
    }
    return render(request, "events/round.html", context)


@private_page
def round_replay(request: HttpRequest, code: str, number: int) -> HttpResponse:
    found = current_access(code, viewer_of(request)).event
    count = standings_of(found)
    if not (pair := _pair_to_compare(count, number, request.user.pk)):
        return redirect("event_round", found.code, number)
    players = [
        {"seat": line.entrant, "name": line.name, "label": line.label, "game": placing.result.game}
        for line, placing in pair
    ]
    games = Game.objects.filter(public_id__in=[placing.result.game for _, placing in pair])
    viewer = count.by_player.get(request.user.pk)
    field = {"players": players, "seat": viewer and viewer.entrant, "seconds": found.seconds}
    context = {
        "heading": gettext("Round %(number)s") % {"number": number},
        "back": f"{found.get_absolute_url()}rounds/{number}/",
        "data": {"race": {**field, "rules": rules_view(found.rules)}, "replays": replays_of(games)},
    }
    return render(request, "events/replay.html", context)


def _pair_to_compare(
    count: EventStandings, number: int, viewer_id: int | None
) -> list[tuple[EntrantRow, Placing]]:
    """The winner's game and the viewer's. A winner, or a watcher, gets the runner-up's. It is empty
    until the round has ended, and if either game was deleted with its player."""
    if not count.round(number).ended_at or not (began := count.in_round(number)):
        return []
    own = [row for row in began[1:] if viewer_id and row[0].player_id == viewer_id]
    pair = [began[0], *(own or [row for row in began[1:2] if row[1].share])]
    return pair if all(placing.result.game for _, placing in pair) else []


def _has_decimal_comma() -> bool:
    """In the reader's language, which is the best guess at that of their spreadsheet."""
    return bool(get_format("DECIMAL_SEPARATOR") == ",")
