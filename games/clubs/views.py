from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.clubs.queries import (
    club_by_invite,
    membership_in,
    memberships_of,
    organiser_in,
    role_in,
    roster_for,
)
from games.clubs.services.text import time_zones
from games.common.pages import private_page, viewer_of
from games.common.paging import PageQuery, sliced
from games.common.reading import read_query
from games.models import Role
from games.models.club import MEMBERS


@private_page
def clubs(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    context = {
        "memberships": memberships_of(viewer) if viewer else [],
        "requests": viewer and viewer.memberships.filter(role=Role.PENDING).select_related("club"),
        "time_zones": time_zones,
    }
    return render(request, "clubs/list.html", context)


@private_page
def invite(request: HttpRequest, slug: str, invite: str) -> HttpResponse:
    """With `?event=CODE`, a member is redirected to that event instead of the club."""
    club, code = club_by_invite(slug, invite, request.user.pk), request.GET.get("event", "")
    event = club.events.filter(code=code.upper()).first() if code.isalnum() else None
    role, next_url = role_in(club.pk, request.user.pk), (event or club).get_absolute_url()
    if role in MEMBERS:
        return redirect(next_url)
    return render(request, "clubs/invite.html", {"club": club, "role": role})


@private_page
def members(request: HttpRequest, slug: str) -> HttpResponse:
    member = membership_in(slug, viewer_of(request))
    paging = sliced(roster_for(member), read_query(request.GET, PageQuery).page)
    context = {"member": member, "club": member.club, "paging": paging}
    return render(request, "clubs/members.html", context)


@private_page
def club_settings(request: HttpRequest, slug: str) -> HttpResponse:
    member = organiser_in(slug, viewer_of(request))
    context = {
        "member": member,
        "club": member.club,
        "time_zones": time_zones,
        "webhook_origins": settings.WEBHOOK_ORIGINS,
    }
    return render(request, "clubs/settings.html", context)
