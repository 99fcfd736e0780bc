"""The benchmark of every route (benchmarks/abuse/sweep/) leaves none out."""

import re

import pytest
from django.urls import URLResolver, get_resolver, is_valid_path, resolve

from benchmarks.abuse.sweep.admin_cases import ADMIN_CASES
from benchmarks.abuse.sweep.cases import CASES, LAST_CASES
from games.common.features import declared

pytestmark = pytest.mark.sqlite_is_enough

# With 1 for each object that a case names.
PATHS = [
    (case.method, re.sub(r"\{.*?\}", "1", case.path).partition("?")[0])
    for case in [*CASES, *ADMIN_CASES, *LAST_CASES]
]


def routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern).removeprefix("^")
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, route)
        else:
            yield route, each.callback


def methods_of(view):
    """A function does not say which it takes, so any one will do."""
    if not hasattr(view, "view_class"):
        return [None]
    return [name for name in ("GET", "POST", "PUT", "PATCH", "DELETE") if handles(view, name)]


def handles(view, method):
    """Django's forms take a PUT as a POST, and its redirects take every method as a GET."""
    handler = getattr(view.view_class, method.lower(), None)
    return handler and not handler.__qualname__.startswith(("ProcessFormView.put", "RedirectView"))


def test_every_route_has_a_case_for_each_method():
    found = [(method, path) for method, path in PATHS if method != "WS" and is_valid_path(path)]
    taken = {(method, resolve(path).route.removeprefix("^")) for method, path in found}
    taken |= {(None, route) for _, route in taken}
    views = dict(reversed(list(routes(get_resolver().url_patterns))))  # the first of a route wins
    wanted = {(method, route) for route, view in views.items() for method in methods_of(view)}
    assert len(wanted) > 250
    assert wanted - taken == set()


def test_every_socket_has_a_case():
    paths = [path.removeprefix("/") for method, path in PATHS if method == "WS"]
    sockets = declared("urls", "socket_routes")
    assert [each for each in sockets if not any(map(each.resolve, paths))] == []
