from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.common.pages import page, viewer_of
from games.common.paging import PageQuery, sliced
from games.common.reading import read_query
from games.models import Relation
from games.social.queries import notifications_of, related_to
from games.social.schemas import notification_view


@page
def friends(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    if viewer is None or viewer.is_guest:
        return redirect_to_login(request.get_full_path())
    kind = Relation.Kind.BLOCK if "blocked" in request.GET else Relation.Kind.FOLLOW
    paging = sliced(related_to(viewer, kind), read_query(request.GET, PageQuery).page)
    return render(request, "social/friends.html", {"kind": kind, "paging": paging})


@page
def notifications(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    if viewer is None:
        return redirect_to_login(request.get_full_path())
    paging = sliced(notifications_of(viewer), read_query(request.GET, PageQuery).page)
    context = {"paging": paging, "notifications": list(map(notification_view, paging.rows))}
    return render(request, "social/notifications.html", context)
