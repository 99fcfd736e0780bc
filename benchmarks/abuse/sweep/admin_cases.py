"""The admin's cases: each view of each model, each form, and each action on a whole page."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib.auth.models import Permission
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Player
from benchmarks.abuse.sweep.case import Case, Fields
from tests.server import PASSWORD

_case = partial(Case, by="operator")
_SEARCH = "+".join(f"p{number}" for number in range(100))


def _event(scene: Any) -> Fields:
    day = timezone.localdate() + timedelta(days=9)
    numbers = dict.fromkeys(("round_count", "seconds", "break_seconds"), 60) | {"days": 1}
    start = {"starts_at_0": day, "starts_at_1": "12:00", "time_zone": "UTC", "repeat": 0}
    deal = {"draw": 1, "scoring": "standard", "difficulty": "easy"}
    return {"name": scene.name, "format": "league", **numbers, **start, **deal}


def _provider(scene: Any) -> Fields:
    short_name = f"new-{scene.name}"
    return {"name": "A", "provider_id": short_name, "issuer": "https://a.invalid", "client_id": "a"}


def _group(scene: Any) -> Fields:
    return {"name": f"{scene.name}!", "permissions": [each.pk for each in Permission.objects.all()]}


def _page(scene: Any) -> Fields:
    return {"kind": "privacy", "language": scene.name[-10:], "text": "あ" * 100_000}


def _invitation(scene: Any) -> Fields:
    return {"note": "A", "places": 1, "expires_at_0": "2100-01-01", "expires_at_1": "00:00"}


def _selection(model: Any, action: str, scene: Any) -> Fields:
    rows = model.objects.order_by("-pk")
    if model is Player:  # those who have results
        rows = rows.filter(username__startswith="p9")
    page = rows.values_list("pk", flat=True)[: admin.site._registry[model].list_per_page]
    return {"action": action, "_selected_action": list(page), "reason": "x" * 500}


def _cases_of(model: Any, options: Any) -> Iterator[Case]:
    name, request = model._meta.model_name, HttpRequest()
    request.user = Player(is_superuser=True)
    path = f"/admin/{model._meta.app_label}/{name}"
    row = f"{path}/{{row[{name}]}}"
    yield _case(f"GET {path}/", 302 if name == "settings" else 200, once=True)
    if options.search_fields:
        yield _case(f"GET {path}/?q=p99", once=True)
        yield _case(f"GET {path}/?q={_SEARCH}", note="100 words", once=True)
    yield _case(f"GET {path}/add/", 200 if options.has_add_permission(request) else 403, once=True)
    yield _case(f"GET {row}/", 302, once=True)
    yield _case(f"GET {row}/change/", once=True)
    yield _case(f"GET {row}/history/", once=True)
    can_delete = options.has_delete_permission(request)
    yield _case(f"GET {row}/delete/", 200 if can_delete else 403, once=True)
    if can_delete:
        yield _case(f"POST {path}/{{spare[{name}]}}/delete/", 302, {"post": "yes"}, once=True)


def _actions_of(model: Any, options: Any) -> Iterator[Case]:
    line = f"POST /admin/{model._meta.app_label}/{model._meta.model_name}/"
    for action in options.actions or ():
        expected = 200 if action == "make_reset_links" else 302
        yield _case(line, expected, partial(_selection, model, action), note=action, once=True)


_FORMS = {
    "auth/group": _group,
    "accounts/invitation": _invitation,
    "accounts/provider": _provider,
    "siteconfig/page": _page,
}
_PLAYER = "/admin/accounts/player"
_SETTINGS = {"name": "Cards", "sign_up": "open", "reserved_names": "a name\n" * 2800}
_EVERYONE = {"action": "ban", "select_across": 1, "_selected_action": 1, "index": 0}
_AUTOCOMPLETE = "app_label=games&model_name=ruling&field_name=player&term=p99"

ADMIN_CASES = [
    *(_case(f"GET /admin/{path}") for path in ("", "games/", "jsi18n/", "password_change/done/")),
    _case(f"GET /admin/autocomplete/?{_AUTOCOMPLETE}"),
    _case("GET /admin/login/", 302),
    _case("GET /admin/password_change/", 302),
    _case("GET /admin/r/{club_type}/{club.pk}/", 302),
    _case("GET /admin/nothing/", 404),
    _case("POST /admin/logout/", 200, {}),
    *(case for each in admin.site._registry.items() for case in _cases_of(*each)),
    _case("GET /admin/games/game/?p=9000&o=6", once=True),
    *(_case(f"POST /admin/{path}/add/", 302, form, once=True) for path, form in _FORMS.items()),
    *(
        _case(f"POST /admin/{path}/{{spare[{path.split('/')[1]}]}}/change/", 302, form, once=True)
        for path, form in (_FORMS | {"games/club": lambda _: {"name": "New"}}).items()
    ),
    _case("POST /admin/games/event/add/", 302, _event),
    _case("POST /admin/games/event/{coming.pk}/change/", 302, _event, once=True),
    _case("POST /admin/siteconfig/settings/1/change/", 302, _SETTINGS),
    _case(f"POST {_PLAYER}/{{other.pk}}/change/", 302, lambda scene: {"username": scene.name}),
    _case(f"GET {_PLAYER}/{{other.pk}}/password/"),
    _case(
        f"POST {_PLAYER}/{{other.pk}}/password/",
        302,
        {"usable_password": "true", "password1": PASSWORD, "password2": PASSWORD},
    ),
    _case(f"POST {_PLAYER}/", 302, _EVERYONE, note="select all", once=True),
    *(case for each in admin.site._registry.items() for case in _actions_of(*each)),
]
