"""What the API's handlers share: a base for public reads, who is calling, and paging."""

from collections.abc import Callable
from typing import Any

from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from accounts.models import Player
from games.common.paging import ListPage, PageQuery, paced, sliced
from games.common.reading import read_query


class PublicView(APIView):
    """A read that needs no login, and that any site may embed. Browsers send no cookies
    under a wildcard CORS origin, so another site sees only what a stranger would."""

    permission_classes = (AllowAny,)

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Response:
        if request.method == "GET":
            response["Access-Control-Allow-Origin"] = "*"
        return super().finalize_response(request, response, *args, **kwargs)


def player_of(request: Request) -> Player:
    """The caller, on a route that requires one."""
    assert isinstance(request.user, Player)
    return request.user


def rate_key(request: Request) -> object:
    """What a rate limit counts a request against: its player, or else its IP address."""
    return request.user.pk or request.META.get("REMOTE_ADDR")


def paged(request: Request, rows: Any, view: Callable[[Any], Any]) -> tuple[list[Any], str | None]:
    """A list's `results` and `next`, for the page that was asked for."""
    page: ListPage[Any] = sliced(rows, read_query(request.query_params, PageQuery).page)
    return list(map(view, paced(page.rows))), next_url(request, page.number, page.has_next)


def next_url(request: Request, number: int, has_next: bool) -> str | None:
    url = request.build_absolute_uri()
    return replace_query_param(url, "page", number + 1) if has_next else None
