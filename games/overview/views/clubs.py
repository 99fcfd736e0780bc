from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from games.clubs.queries import members_of, membership_in, roster_for
from games.common.pages import private_page, viewer_of
from games.common.reading import read_query
from games.common.sharing import SharedAnswers
from games.events.queries.events import in_order, winners_of
from games.models import Club, Event, Membership, Role
from games.models.daily import today
from games.rankings.queries.leaderboards import GroupTop, top_of
from games.rankings.schemas import DailyBoardQuery
from games.rankings.tab import Tab, all_tabs

_EVENTS_SHOWN, _WINNERS_SHOWN, _ROWS_SHOWN = 10, 8, 5
_TIED_READ = 4  # the page names three winners of an event, and says if there are more
_LARGEST_UNCACHED, _SECONDS_CACHED = 200, 2  # the boards of a club with more members are shared

_boards: SharedAnswers[list[tuple[Tab, str, GroupTop]]] = SharedAnswers(most_kept=8)


@private_page
def club(request: HttpRequest, slug: str) -> HttpResponse:
    member = membership_in(slug, viewer_of(request))
    events, draw = in_order(member.club.events.all()), read_query(request.GET, DailyBoardQuery).draw
    finished = events.filter(status=Event.Status.FINISHED)[:_WINNERS_SHOWN]
    size = members_of(member.club_id).count()
    context = {
        "member": member,
        "club": member.club,
        "size": size,
        "waiting": member.organises and roster_for(member).filter(role=Role.PENDING).count(),
        "events": events.filter(ended_at=None)[:_EVENTS_SHOWN],
        "past": [(e, winners) for e in finished if (winners := winners_of(e)[:_TIED_READ])],
        "draw": draw,
        "boards": _boards_for(member, size, draw),
    }
    return render(request, "overview/club.html", context)


def _boards_for(member: Membership, size: int, draw: int) -> list[dict[str, object]]:
    if size > _LARGEST_UNCACHED:
        read = partial(_boards_of, member.club, draw)
        boards = _boards.get((member.club.slug, draw), read, seconds=_SECONDS_CACHED)
    else:
        boards = _boards_of(member.club, draw)
    return [
        {"title": tab.title, "url": url, "page": top.seen_by(member.player)}
        for tab, url, top in boards
    ]


def _boards_of(club: Club, draw: int) -> list[tuple[Tab, str, GroupTop]]:
    """A club is small, so its rating boards include provisional and idle players."""
    day, group = today(), members_of(club.pk)
    query = {"club": club.slug, "draw": str(draw), "provisional": "true", "idle": "true"}
    boards = []
    for tab in all_tabs().values():
        board = tab.filtered(read_query(query | {"via_api": "false"}, tab.query), day)
        url = reverse(f"{tab.slug}_board", query=query)
        boards.append((tab, url, top_of(board, group, _ROWS_SHOWN)))
    return boards
