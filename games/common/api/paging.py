from collections.abc import Callable
from typing import Any

from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from games.common.paging import ListPage, PageQuery, sliced
from games.common.reading import read_query


def paged(request: Request, rows: Any, view: Callable[[Any], Any]) -> tuple[list[Any], str | None]:
    """A list's `results` and `next`, for the page that was asked for."""
    page: ListPage[Any] = sliced(rows, read_query(request.query_params, PageQuery).page)
    return list(map(view, page.rows)), next_url(request, page.number, page.has_next)


def next_url(request: Request, number: int, has_next: bool) -> str | None:
    url = request.build_absolute_uri()
    return replace_query_param(url, "page", number + 1) if has_next else None
