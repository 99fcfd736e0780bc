from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from games.clubs.queries import members_of, membership_in, roster_for
from games.common.pages import private_page, viewer_of
from games.common.reading import read_query
from games.events.queries.events import in_order, winners_of
from games.models import Event, Membership, Role
from games.rankings.queries.leaderboards import page_of
from games.rankings.schemas import DailyBoardQuery
from games.rankings.tab import all_tabs

_EVENTS_SHOWN, _WINNERS_SHOWN, _ROWS_SHOWN = 10, 8, 5
_TIED_READ = 4  # the page names three winners of an event, and says if there are more


@private_page
def club(request: HttpRequest, slug: str) -> HttpResponse:
    member = membership_in(slug, viewer_of(request))
    events, draw = in_order(member.club.events.all()), read_query(request.GET, DailyBoardQuery).draw
    finished = events.filter(status=Event.Status.FINISHED)[:_WINNERS_SHOWN]
    context = {
        "member": member,
        "club": member.club,
        "size": members_of(member.club_id).count(),
        "waiting": member.organises and roster_for(member).filter(role=Role.PENDING).count(),
        "events": events.filter(ended_at=None)[:_EVENTS_SHOWN],
        "past": [(e, winners) for e in finished if (winners := winners_of(e)[:_TIED_READ])],
        "draw": draw,
        "boards": _boards_among(member, draw),
    }
    return render(request, "overview/club.html", context)


def _boards_among(member: Membership, draw: int) -> list[dict[str, object]]:
    """A club is small, so its rating boards include provisional and idle players."""
    today, group = timezone.localdate(), members_of(member.club_id)
    query = {"club": member.club.slug, "draw": str(draw), "provisional": "true", "idle": "true"}
    boards: list[dict[str, object]] = []
    for tab in all_tabs().values():
        board = tab.filtered(read_query(query | {"via_api": "false"}, tab.query), today)
        rows = page_of(board.within(group), 1, member.player, _ROWS_SHOWN)
        url = reverse(f"{tab.slug}_board", query=query)
        boards.append({"title": tab.title, "url": url, "page": rows})
    return boards
